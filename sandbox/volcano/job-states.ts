import type { JobPhase, JobStatus, VolcanoJob } from './kinds';

/** What the job controller does for one action, in one phase. */
export interface JobStep {
  /** `sync` creates what is missing. The others delete the PodGroup, and these pods. */
  effect: 'sync' | 'kill-unfinished' | 'kill-all';
  /** The phase that follows, given the pod counts after the effect. Undefined keeps the phase. */
  next?: (counts: JobStatus) => JobPhase | undefined;
  costsRetry?: boolean;
}

const STOPS: Record<string, JobPhase> = {
  AbortJob: 'Aborting',
  TerminateJob: 'Terminating',
  CompleteJob: 'Completing',
};

function replicasOf(job: VolcanoJob): number {
  return (job.spec?.tasks ?? []).reduce((sum, task) => sum + (task.replicas ?? 0), 0);
}

function oncePodsEnd(phase: JobPhase): JobStep {
  return { effect: 'kill-unfinished', next: ({ terminating }) => (terminating ? undefined : phase) };
}

function afterSync(job: VolcanoJob, phase: JobPhase, counts: JobStatus): JobPhase | undefined {
  const { pending = 0, running = 0, succeeded = 0, failed = 0 } = counts;
  const gang = job.spec?.minAvailable ?? 0;
  const replicas = replicasOf(job);
  if (phase === 'Pending') return running + succeeded + failed >= gang ? 'Running' : undefined;
  if (replicas > 0 && succeeded + failed === replicas) return succeeded >= gang ? 'Completed' : 'Failed';
  return pending > replicas - gang ? 'Pending' : undefined;
}

function afterRestart(job: VolcanoJob, { retryCount = 0, terminating = 0 }: JobStatus): JobPhase | undefined {
  if (retryCount >= (job.spec?.maxRetry ?? 0)) return 'Failed';
  return replicasOf(job) - terminating >= (job.spec?.minAvailable ?? 0) ? 'Pending' : undefined;
}

export function jobStep(job: VolcanoJob, action: string): JobStep {
  const phase = job.status?.state?.phase ?? 'Pending';
  const restart = { next: (): JobPhase => 'Restarting', costsRetry: true };
  switch (phase) {
    case 'Pending':
    case 'Running':
      if (action === 'RestartJob') return { effect: 'kill-all', ...restart };
      if (STOPS[action]) return { effect: 'kill-unfinished', next: () => STOPS[action] };
      return { effect: 'sync', next: (counts) => afterSync(job, phase, counts) };
    case 'Aborting':
    case 'Aborted':
      return action === 'ResumeJob' ? { effect: 'kill-unfinished', ...restart } : oncePodsEnd('Aborted');
    case 'Restarting':
      return { effect: 'kill-all', next: (counts) => afterRestart(job, counts) };
    case 'Terminating':
      return oncePodsEnd('Terminated');
    case 'Completing':
      return oncePodsEnd('Completed');
    case 'Terminated':
    case 'Completed':
    case 'Failed':
      return { effect: 'kill-unfinished' };
  }
}

/** The action that the job's policies name for a pod's `event`. A task's own policies come first. */
export function policyAction(
  job: VolcanoJob,
  taskName: string | undefined,
  event: string,
): string | undefined {
  const task = job.spec?.tasks?.find(({ name }) => name === taskName);
  return [...(task?.policies ?? []), ...(job.spec?.policies ?? [])].find((policy) =>
    [policy.event, ...(policy.events ?? [])].some((named) => named === event || named === '*'),
  )?.action;
}
