import { type Command, InvalidArgumentError, Option } from 'commander';
import { timeout } from '../act/flags';
import { withLedgerOptions } from '../backend';
import { findJobs, JOBS_HELP } from '../jobs/names';
import { allNamespacesOption, withJobScope } from '../jobs/scope';
import { type Condition, CONDITIONS, waitForJob } from '../jobs/wait';
import { jobReference } from '../output/job';
import { say } from '../output/terminal';

/** Also as kubectl has it: `condition=Admitted`. */
function condition(text: string): Condition {
  const found = CONDITIONS.find(
    (one) =>
      one ===
      text
        .trim()
        .toLowerCase()
        .replace(/^condition=/, ''),
  );
  if (found) return found;
  throw new InvalidArgumentError(`It must be ${CONDITIONS.join(' or ')}.`);
}

export function registerWait(program: Command): void {
  const command = program
    .command('wait')
    .description('wait until jobs are admitted or have finished')
    .argument('<job...>', JOBS_HELP)
    .addOption(
      new Option('--for <condition>', 'what to wait for')
        .choices(CONDITIONS)
        .argParser(condition)
        .makeOptionMandatory(),
    )
    .option('--timeout <duration>', 'give up after this long; otherwise never', timeout)
    .addOption(allNamespacesOption());
  withLedgerOptions(command).action((words: string[], flags: { for: Condition; timeout?: number }) =>
    withJobScope(command, async (api, scope) => {
      const jobs = await findJobs(api, words, scope);
      const deadline = flags.timeout ? AbortSignal.timeout(flags.timeout) : new AbortController().signal;
      // Side by side, as one may end and be deleted while another still waits.
      await Promise.all(
        jobs.map(async (job) =>
          say(`${jobReference(job)} ${await waitForJob(api, job, flags.for, deadline)}`),
        ),
      );
    }),
  );
}
