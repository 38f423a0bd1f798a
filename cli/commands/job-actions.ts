import { type Command, InvalidArgumentError, Option } from 'commander';
import { readPriority } from '@/lib/client/typed-priority';
import { LIMITS } from '@/lib/model/common/limits';
import { WORK_ACTIONS, type WorkAction } from '@/lib/model/vocabulary';
import { withConnectionOptions } from '../backend';
import type { Api } from '../backend/api';
import { Failure } from '../failure';
import { actOnJobs, type JobActionFlags, type JobIntent } from '../jobs/act';
import { hasFilter, withFilterOptions } from '../jobs/filters';
import { JOBS_HELP } from '../jobs/names';
import { type JobScope, withJobScope } from '../jobs/scope';
import { nonEmpty, wholeNumber } from '../options';
import { outputOption } from '../output/formats';
import { resolveQueue } from '../queue-names';
import { listQueues } from '../select';

const DESCRIPTIONS: Record<WorkAction, string> = {
  suspend: 'stop jobs, and keep them from starting',
  resume: 'put suspended jobs back in line',
  prioritize: 'raise or lower the priority of jobs',
  move: 'send jobs to another queue',
  cancel: 'delete jobs and their pods',
};

type Target = Omit<JobIntent, 'action'>;

function priority(text: string): Target {
  const typed = readPriority(nonEmpty(text).trim());
  if (typed.error !== undefined) throw new InvalidArgumentError(typed.error);
  return typed.target;
}

const TARGETS: Partial<Record<WorkAction, () => Option>> = {
  prioritize: () => new Option('--to <priority>', 'a whole number, or a priority class').argParser(priority),
  move: () =>
    new Option('--to <queue>', 'the queue to send them to').argParser((text) => ({
      queue: nonEmpty(text).trim(),
    })),
};

/** A bare name is left to the server, which looks for it in each job's own namespace and scheduler. */
async function withQueueId(api: Api, target: Target, { namespace }: JobScope): Promise<Target> {
  if (!target.queue?.includes('/')) return target;
  return { queue: resolveQueue((await listQueues(api)).queues, target.queue, { namespace }).id };
}

export function registerJobActions(program: Command): void {
  for (const action of WORK_ACTIONS) {
    const command = program.command(action).description(DESCRIPTIONS[action]).argument('[job...]', JOBS_HELP);
    const target = TARGETS[action]?.();
    if (target) command.addOption(target.makeOptionMandatory());
    command
      .option('--all', 'every unfinished job that matches; a filter alone takes pending ones')
      .option('--whole-jobs', 'also the other replicas of each job that matches')
      .option('-m, --reason <text>', 'why; it is recorded')
      .option('--dry-run', 'show the cost, and change nothing')
      .option('-y, --yes', 'ask nothing')
      .option(
        '--per-second <number>',
        'the most workloads to change in a second; otherwise 50',
        wholeNumber(1, LIMITS.workloadsPerSecond),
      )
      // Scripts that act on queues give it.
      .addOption(new Option('--wait', 'it always does').hideHelp())
      .addOption(outputOption());
    withConnectionOptions(withFilterOptions(command)).action(
      (words: string[], flags: JobActionFlags & { to?: Target }) => {
        if (words.length > 0 === (hasFilter(flags) || Boolean(flags.all)))
          throw new Failure('usage', `Name the jobs to ${action}, or give filters or --all; but not both.`);
        return withJobScope(command, async (api, scope) =>
          actOnJobs(api, { action, ...(await withQueueId(api, flags.to ?? {}, scope)) }, words, flags, scope),
        );
      },
    );
  }
}
