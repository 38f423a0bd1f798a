import type { WorkActionAnswer, WorkActionRequest } from '@/lib/model/actions/workload-action';
import { outcomeOfRun } from '@/lib/model/actions/run-outcome';
import { plural } from '@/lib/model/common/words';
import { shownAs } from '@/lib/model/records';
import { COUNTED_STATES, isUnfinished, type WorkAction } from '@/lib/model/vocabulary';
import type { Workload } from '@/lib/model/workloads/workload';
import { confirmOn } from '../act/confirm';
import { previewLines } from '../act/preview';
import type { Api } from '../backend/api';
import { Failure } from '../failure';
import { isData, type OutputFlags, printData, section } from '../output/formats';
import { jobReference, workloadReference } from '../output/job';
import { note, say } from '../output/terminal';
import { warnOfSources } from '../select';
import { type FilterFlags, filterOf } from './filters';
import { findJobs, notQueued, workloadsOf } from './names';
import { gapInJobs, readWorkloads } from './read';
import { exceptionLines, failureOfRun, followRun, tallyOf, withFlagName } from './run';
import { checkReadable, inScopeWords, type JobScope } from './scope';

export interface JobActionFlags extends FilterFlags, OutputFlags {
  all?: boolean;
  wholeJobs?: boolean;
  reason?: string;
  dryRun?: boolean;
  yes?: boolean;
  perSecond?: number;
}

/** The action with its target: a queue or a priority. */
export type JobIntent = Pick<WorkActionRequest, 'action' | 'queue' | 'priority' | 'priorityClass'>;

const PAST: Record<WorkAction, string> = {
  suspend: 'suspended',
  resume: 'resumed',
  prioritize: 'prioritized',
  move: 'moved',
  cancel: 'cancelled',
};

interface Chosen {
  request: Pick<WorkActionRequest, 'workloads' | 'filter'>;
  cluster?: string | undefined;
  /** Empty with a filter. */
  named: Workload[];
}

async function byName(api: Api, words: string[], scope: JobScope): Promise<Chosen> {
  const named: Workload[] = [];
  for (const job of await findJobs(api, words, scope)) {
    const all = await workloadsOf(api, job);
    const unfinished = all.filter(({ state }) => isUnfinished(state));
    if (unfinished.length === 0) {
      const cause = all.length > 0 ? `${jobReference(job)} has finished.` : notQueued(job);
      throw new Failure('refused', cause, ['Nothing was changed.']);
    }
    named.push(...unfinished);
  }
  const [cluster, ...others] = new Set(named.map((one) => one.cluster));
  if (others.length > 0)
    throw new Failure('usage', 'These jobs are in several clusters. Choose one with --cluster.');
  return { request: { workloads: named.map(({ uid }) => uid) }, cluster, named };
}

async function byFilter(
  api: Api,
  action: WorkAction,
  flags: JobActionFlags,
  scope: JobScope,
): Promise<Chosen> {
  const filter = await filterOf(api, flags, scope);
  if (!filter.state) {
    // No pending work has a flavor, a worker or a suspension.
    const widely = flags.all || filter.flavor || filter.worker || filter.suspension;
    filter.state = action === 'resume' ? 'suspended' : widely ? COUNTED_STATES.join() : 'pending';
    if (filter.state === 'pending')
      note('A filter takes only pending work, unless you add --state or --all.');
  }
  const list = await readWorkloads(api, filter, 1);
  const gap = gapInJobs(list);
  // Acting only on what can be read would look like acting on all that matches.
  if (gap) warnOfSources(list.sources);
  if (gap) throw gap;
  if (list.total === 0) {
    await checkReadable(api, scope);
    throw new Failure('notFound', `No job matches${inScopeWords(scope)}. Nothing was changed.`);
  }
  return { request: { filter }, named: [] };
}

async function report(
  action: WorkAction,
  chosen: Chosen,
  answer: WorkActionAnswer,
  { output }: OutputFlags,
): Promise<void> {
  const { outcome, run, count, skips } = answer;
  if (isData(output)) return printData(output, answer);
  const references = [...new Set(chosen.named.map(workloadReference))];
  const isUniform =
    outcome === 'unchanged' ||
    ((outcome === 'done' || outcome === 'preview') && (run?.skips ?? skips).length === 0);
  const word =
    { preview: `would ${action} (dry run)`, unchanged: 'unchanged' }[outcome as string] ?? PAST[action];
  if (references.length > 0 && isUniform) say(...references.map((one) => `${one} ${word}`));
  else if (run && !isUniform) say(`${run.summary}: ${tallyOf(run)}`);
  else
    say(
      `${plural(outcome === 'unchanged' ? skips.reduce((sum, one) => sum + one.count, 0) : (run?.done ?? count), 'workload')} ${word}`,
    );
  if (action === 'suspend' && run?.done && chosen.named.length === 0)
    note(`To resume them, give --suspension ${run.id}.`);
}

/** Previews, asks, acts and follows the action to its end. */
export async function actOnJobs(
  api: Api,
  intent: JobIntent,
  words: string[],
  flags: JobActionFlags,
  scope: JobScope,
): Promise<void> {
  const { action } = intent;
  const { reason, perSecond, dryRun, yes } = flags;
  const chosen = await (words.length > 0 ? byName(api, words, scope) : byFilter(api, action, flags, scope));
  const { cluster, named } = chosen;
  const request = {
    ...intent,
    ...chosen.request,
    reason,
    perSecond,
    scope: flags.wholeJobs ? 'job' : undefined,
  };
  const send = (more: object): Promise<WorkActionAnswer> =>
    api
      .post<WorkActionAnswer>('workload-actions', { ...request, ...more }, cluster ? { cluster } : {})
      .catch((error: unknown) => {
        throw error instanceof Failure
          ? new Failure(error.kind, withFlagName(error.message), error.details)
          : error;
      });

  const preview = await send({ dryRun: true });
  const lines = [...previewLines(preview), ...section('Left alone', exceptionLines(preview.skips))];
  if (preview.count === 0)
    return report(
      action,
      chosen,
      { ...preview, outcome: dryRun && flags.output ? 'preview' : 'unchanged' },
      flags,
    );
  if (dryRun) {
    if (!flags.output) say(...lines, ...section('With kubectl', preview.commands), '');
    return report(action, chosen, preview, flags);
  }
  note(...lines);
  const [only] = new Set(named.map(workloadReference)).size === 1 && !flags.wholeJobs ? named : [];
  const subject = only ? workloadReference(only) : plural(preview.count, 'workload');
  const word = only ? shownAs(only).name : `${action} ${preview.count}`;
  if (!yes) await confirmOn({ action, subject, word }, preview, api.signal);

  // The plan keeps it to the work that was printed, also with --yes.
  const answer = await send({ plan: preview.plan });
  if (!answer.run && answer.outcome !== 'unchanged')
    throw new Failure(
      'unknown',
      'The action was accepted, but cannot be followed. "sluice jobs" shows its effect.',
    );
  const run = answer.run && (await followRun(api, answer.run));
  const outcome = run ? outcomeOfRun(run) : answer.outcome;
  await report(action, chosen, { ...answer, run, outcome }, flags);
  const failure = run && failureOfRun(run, outcome);
  if (failure) throw failure;
}
