import { PODS } from '@/lib/kube/types';
import type { Caches } from '../support/cache';
import { findCondition, withConditions, wouldChange } from '../support/conditions';
import { ControlLoop } from '../support/control-loop';
import { byController, controlledBy, isOwnedBy, timestamp } from '../support/objects';
import {
  type Condition,
  hasEnded,
  type Job,
  JOB_KIND,
  jobOutcome,
  JOBS,
  type JobStatus,
  type Pod,
} from './types';

const BUILT_IN = 'kubernetes.io/job-controller';
const COMPLETED = {
  status: 'True',
  reason: 'CompletionsReached',
  message: 'Reached expected number of succeeded pods',
};
const FAILED = {
  status: 'True',
  reason: 'BackoffLimitExceeded',
  message: 'Job has reached the specified backoff limit',
};

interface Tally {
  active: Pod[];
  terminating: number;
  succeeded: number;
  failed: number;
}

function tally({ status }: Job, pods: Pod[]): Tally {
  const kept = pods.filter(({ metadata }) => !metadata.deletionTimestamp);
  const inPhase = (phase: string): number => kept.filter((pod) => pod.status?.phase === phase).length;
  return {
    active: kept.filter((pod) => !hasEnded(pod)),
    terminating: pods.filter((pod) => pod.metadata.deletionTimestamp && !hasEnded(pod)).length,
    // The API server refuses counters that fall, as they would when an ended pod is deleted.
    succeeded: Math.max(status?.succeeded ?? 0, inPhase('Succeeded')),
    failed: Math.max(status?.failed ?? 0, inPhase('Failed')),
  };
}

/** The conditions that end the Job, once its pods have decided that. */
function verdict({ spec }: Job, { active, succeeded, failed }: Tally): Condition[] | undefined {
  if (failed > (spec.backoffLimit ?? 6))
    return ['FailureTarget', 'Failed'].map((type) => ({ type, ...FAILED }));
  const complete =
    spec.completions === undefined ? succeeded > 0 && active.length === 0 : succeeded >= spec.completions;
  return complete ? ['SuccessCriteriaMet', 'Complete'].map((type) => ({ type, ...COMPLETED })) : undefined;
}

function wantedPods({ spec }: Job, { active, succeeded }: Tally): number {
  const { suspend, parallelism = 1, completions } = spec;
  if (suspend) return 0;
  if (completions === undefined) return succeeded > 0 ? active.length : parallelism;
  return Math.min(parallelism, completions - succeeded);
}

function statusOf(job: Job, counts: Tally): JobStatus {
  const { active, terminating, succeeded, failed } = counts;
  const ending = active.length + terminating === 0 ? verdict(job, counts) : undefined;
  const suspended = job.spec.suspend && !ending;
  let conditions = job.status?.conditions;
  if (suspended) {
    conditions = withConditions(conditions, {
      type: 'Suspended',
      status: 'True',
      reason: 'JobSuspended',
      message: 'Job suspended',
    });
  } else if (!job.spec.suspend && findCondition(conditions, 'Suspended')) {
    conditions = withConditions(conditions, {
      type: 'Suspended',
      status: 'False',
      reason: 'JobResumed',
      message: 'Job resumed',
    });
  }
  // The API server leaves out these counters at zero, so writing a zero over nothing would never settle.
  const counter = (value: number, old: number | undefined): number | undefined =>
    value || old ? value : undefined;
  return {
    active: counter(active.length, job.status?.active),
    succeeded: counter(succeeded, job.status?.succeeded),
    failed: counter(failed, job.status?.failed),
    ready: active.filter((pod) => pod.status?.phase === 'Running').length,
    terminating,
    startTime: suspended ? undefined : (job.status?.startTime ?? timestamp()),
    completionTime: ending?.some(({ type }) => type === 'Complete') ? timestamp() : undefined,
    conditions: ending ? withConditions(conditions, ...ending) : conditions,
  };
}

/** Plays Kubernetes' Job controller, and the one that deletes Jobs after `ttlSecondsAfterFinished`. */
export function jobController(caches: Caches): ControlLoop {
  const jobs = caches.of<Job>(JOBS);
  const pods = caches.of<Pod>(PODS);

  function createPod(job: Job): Promise<Pod> {
    const { name, namespace } = job.metadata;
    const { metadata, spec } = job.spec.template;
    return pods.create({
      kind: 'Pod',
      metadata: {
        generateName: `${name}-`,
        namespace,
        // The API server has already put the Job's name and UID among the template's labels.
        labels: metadata?.labels,
        annotations: metadata?.annotations,
        ownerReferences: controlledBy(JOB_KIND, job),
      },
      spec,
    });
  }

  function reconcile(job: Job, owned: Pod[], loop: ControlLoop): Promise<unknown> | undefined {
    const outcome = jobOutcome(job);
    if (outcome) {
      const expiresAt =
        Date.parse(outcome.lastTransitionTime ?? '') + (job.spec.ttlSecondsAfterFinished ?? NaN) * 1000;
      return loop.isDue(expiresAt) ? jobs.delete(job) : undefined;
    }
    const counts = tally(job, owned);
    const missing = (verdict(job, counts) ? 0 : wantedPods(job, counts)) - counts.active.length;
    // Either write wakes the loop, and the next pass reports it.
    if (missing > 0) return Promise.all(Array.from({ length: missing }, () => createPod(job)));
    if (missing < 0) return Promise.all(counts.active.slice(missing).map((pod) => pods.delete(pod)));
    return loop.ifChanged(job, owned, () => {
      const status = statusOf(job, counts);
      return wouldChange(job.status, status) ? jobs.patchStatus(job, status) : undefined;
    });
  }

  return new ControlLoop('job controller', [jobs, pods.where(isOwnedBy(JOB_KIND))], (loop) => {
    const podsByJob = byController(pods.all());
    const ours = jobs
      .all()
      .filter(
        (job) =>
          !job.metadata.deletionTimestamp &&
          ((job.spec.managedBy ?? BUILT_IN) === BUILT_IN || jobOutcome(job)),
      );
    return loop.each(ours, (job) => reconcile(job, podsByJob.get(job.metadata.uid) ?? [], loop));
  });
}
