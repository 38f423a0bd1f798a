import { list, number, shape, text, time } from '@/lib/kube/lenient';

/** When a job's latest run began and ended. */
export interface JobPhases {
  runningSince: string;
  runningUntil: string | undefined;
  /** Its status counts no pods at all, so the phase alone tells that they run. */
  uncounted: boolean;
}

const statusSchema = shape({
  pending: number,
  running: number,
  terminating: number,
  succeeded: number,
  failed: number,
  state: shape({ phase: text, lastTransitionTime: time }),
  conditions: list(shape({ status: text, lastTransitionTime: time })),
});

/**
 * Undefined for a job that has never run. Old releases add a condition at each change of status. Newer ones keep only
 * the latest of each phase, so `runningSince` moves whenever a pod starts or ends:
 * https://github.com/volcano-sh/volcano/blob/v1.16.0-alpha.1/pkg/controllers/job/job_controller_actions.go#L1076
 */
export function readPhases(status: unknown): JobPhases | undefined {
  const { state, conditions, ...counts } = statusSchema.parse(status);
  const phases = [...conditions, { status: state.phase, lastTransitionTime: state.lastTransitionTime }];
  const last = phases.findLastIndex((phase) => phase.status === 'Running');
  const first = phases.findLastIndex((phase, index) => index < last && phase.status !== 'Running') + 1;
  const runningSince = last < 0 ? undefined : phases[first]?.lastTransitionTime;
  if (!runningSince) return undefined;
  return {
    runningSince,
    runningUntil: phases[last + 1]?.lastTransitionTime,
    uncounted: Object.values(counts).every((count) => !count),
  };
}
