import type { z } from 'zod';
import { compiled, list, number, shape, text, time } from '@/lib/kube/lenient';

/** When a job's latest run began and ended. */
export interface JobPhases {
  runningSince: string;
  runningUntil: string | undefined;
  /** Its status counts no pods at all, so the phase alone tells that they run. */
  uncounted: boolean;
}

const statusSchema = compiled(
  shape({
    pending: number,
    running: number,
    terminating: number,
    succeeded: number,
    failed: number,
    state: shape({ phase: text, message: text, lastTransitionTime: time }),
    conditions: list(shape({ status: text, lastTransitionTime: time })),
  }),
);

/** A time for which a job was in one phase. */
export interface Stay {
  phase: string;
  since: string | undefined;
  message?: string | undefined;
}

/**
 * Oldest first. Releases from 1.5 add a condition at each change of status. Newer ones keep only the latest of each
 * phase, so they forget earlier runs, and `since` moves whenever a pod starts or ends:
 * https://github.com/volcano-sh/volcano/blob/v1.16.0-alpha.1/pkg/controllers/job/job_controller_actions.go#L1076
 */
function staysIn({ state, conditions }: Pick<z.output<typeof statusSchema>, 'state' | 'conditions'>): Stay[] {
  const stays: Stay[] = [];
  const latest = { status: state.phase, lastTransitionTime: state.lastTransitionTime };
  for (const { status: phase, lastTransitionTime } of [...conditions, latest])
    if (phase && phase !== stays.at(-1)?.phase) stays.push({ phase, since: lastTransitionTime });
  const present = stays.at(-1);
  if (present && state.message) present.message = state.message;
  return stays;
}

export function staysOf(status: unknown): Stay[] {
  return staysIn(statusSchema.parse(status));
}

/** Undefined for a job that has never run. */
export function readPhases(status: unknown): JobPhases | undefined {
  const parsed = statusSchema.parse(status);
  const stays = staysIn(parsed);
  const last = stays.findLastIndex(({ phase }) => phase === 'Running');
  const runningSince = stays[last]?.since;
  if (!runningSince) return undefined;
  return {
    runningSince,
    runningUntil: stays[last + 1]?.since,
    uncounted: !(parsed.pending || parsed.running || parsed.terminating || parsed.succeeded || parsed.failed),
  };
}
