import { formatDuration } from '@/lib/client/format';
import { pause, systemClock } from '@/lib/model/common/clock';
import { jobUidOf } from '@/lib/model/records';
import { viewName } from '@/lib/model/stream';
import { isUnfinished } from '@/lib/model/vocabulary';
import type { FoundJob } from '@/lib/model/workloads/job-search';
import type { JobState, JobStates } from '@/lib/model/workloads/job-states';
import type { Workload } from '@/lib/model/workloads/workload';
import type { WorkloadAnswer } from '@/lib/model/workloads/workload-detail';
import { type Api, segment } from '../backend/api';
import { liveView } from '../backend/live-view';
import { Failure } from '../failure';
import { jobReference } from '../output/job';
import { note, progress } from '../output/terminal';
import { findJob, notQueued, workloadsOf } from './names';

export const CONDITIONS = ['admitted', 'finished'] as const;
export type Condition = (typeof CONDITIONS)[number];

/** How often a job without a workload is asked for. No watch shows it. */
const UNQUEUED_POLL_MS = 2_000;
/** For a workload to be made anew, and for the ledger to note a deletion. */
const GONE_MS = 2_000;

function lookAgain(api: Api, job: FoundJob): Promise<FoundJob> {
  const [, group] = job.apiVersion?.split('/').toReversed() ?? [];
  const text = jobReference(group ? { ...job, kind: `${job.kind}.${group}` } : job);
  return findJob(api.inCluster(job.cluster), text, { namespace: job.namespace, implied: false });
}

/** A job that was just submitted has none yet. Undefined at the deadline. */
async function firstWorkload(
  api: Api,
  found: FoundJob,
  deadline: AbortSignal,
): Promise<Workload | undefined> {
  let warned: string | undefined;
  for (let job = found; !deadline.aborted; job = await lookAgain(api, job)) {
    const [workload] = await workloadsOf(api, job);
    if (workload) return workload;
    const code = job.unqueued?.code;
    if (code === 'noQueue' || code === 'ended') throw new Failure('refused', notQueued(job));
    if (code !== warned && code !== 'unexplained') note(`warning: ${notQueued(job)}`);
    warned = code;
    await pause(systemClock, UNQUEUED_POLL_MS, AbortSignal.any([deadline, api.signal]));
  }
}

/** A job with a short time to live can end and be deleted between two updates. Only the ledger then knows how. */
async function succeededUnseen(api: Api, uid: string): Promise<boolean> {
  const answer = await api.get<WorkloadAnswer>(`workloads/${segment(uid)}`).catch(() => undefined);
  return answer?.workload.state === 'succeeded';
}

/** Resolves to its state once that meets the condition or is final, or else to the last one seen. */
async function follow(
  api: Api,
  workload: Workload,
  isOver: (state: JobState) => boolean,
  deadline: AbortSignal,
): Promise<JobState | 'gone' | undefined> {
  const view = viewName('job-states', { job: jobUidOf(workload), cluster: workload.cluster });
  let last: JobState | undefined;
  let wasComplete = true;
  for await (const { jobs, complete } of liveView<JobStates>(api, { view }, deadline)) {
    if (wasComplete && !complete) note('warning: The data is out of date. Sluice keeps trying.');
    wasComplete = complete;
    if (!complete && jobs.length === 0) continue;
    [last] = jobs;
    if (!last) return 'gone';
    if (isOver(last)) break;
  }
  return last;
}

async function outcomeOf(
  api: Api,
  found: FoundJob,
  condition: Condition,
  deadline: AbortSignal,
): Promise<string> {
  const name = jobReference(found);
  const isMet = ({ wasAdmitted }: JobState): boolean => condition === 'admitted' && wasAdmitted;
  const timedOut = (state: string): Failure =>
    new Failure('timedOut', `Timed out waiting for ${name}. It is ${state}.`);
  let job = found;
  for (;;) {
    const workload = await firstWorkload(api, job, deadline);
    if (!workload) throw timedOut('not queued');
    if (workload.service && condition === 'finished')
      throw new Failure('usage', `${name} runs until someone stops it, so it never finishes.`);
    const state = await follow(api, workload, (one) => isMet(one) || !isUnfinished(one.state), deadline);
    if (state !== 'gone') {
      if (state && isMet(state)) return 'admitted';
      if (state?.state === 'succeeded') return 'succeeded';
      if (state?.state === 'failed')
        throw new Failure(
          'jobFailed',
          `${name} failed${state.wasAdmitted ? '' : ' before it was admitted'}.`,
        );
      throw timedOut(state?.state ?? workload.state);
    }
    await pause(systemClock, GONE_MS, api.signal);
    if (await succeededUnseen(api, workload.uid)) return 'succeeded';
    const deleted = new Failure('notFound', `${name} was deleted before it was seen to be ${condition}.`);
    job = await lookAgain(api, job).catch((error: unknown) => {
      throw error instanceof Failure && error.kind === 'notFound' ? deleted : error;
    });
    // A new job of the same name is not the one that was waited for.
    const [successor] = await workloadsOf(api, job);
    if (job.unqueued?.code === 'ended' || (successor && jobUidOf(successor) !== jobUidOf(workload)))
      throw deleted;
  }
}

/** Resolves to the word for how it met the condition. Throws if it never will, and at the deadline. */
export async function waitForJob(
  api: Api,
  job: FoundJob,
  condition: Condition,
  deadline: AbortSignal,
): Promise<string> {
  const startedAt = Date.now();
  const ticker = setInterval(
    () =>
      progress(
        `${formatDuration(Date.now() - startedAt)}  Waiting for ${jobReference(job)} to be ${condition}`,
      ),
    1000,
  );
  try {
    return await outcomeOf(api, job, condition, deadline);
  } finally {
    clearInterval(ticker);
    progress();
  }
}
