import type { ActionRecord } from '@/lib/model/actions/action-record';
import { backoffMs } from '@/lib/model/common/backoff';
import { DAY_MS } from '@/lib/model/common/clock';
import { type RecordedAction, sameSwitches } from '@/lib/model/vocabulary';

// Repeating a drain evicts the same work again, so a drain backs off sooner.
const TRIES: Partial<Record<RecordedAction, number>> = { hold: 3, close: 3, drain: 2 };
const PAUSES = { firstMs: 15 * 60_000, maxMs: DAY_MS };

export interface RevertBackoff {
  times: number;
  /** The field manager that undid it last, if known. */
  by: string | undefined;
  retryAt: number;
}

/**
 * Backs off when something keeps reverting an action that `stops` need, such as a GitOps tool. The count comes
 * from the action records, so a restart does not reset it.
 */
export function revertBackoffOf(
  action: RecordedAction,
  newestFirst: readonly ActionRecord[],
  stops: { name: string; createdAt: string }[],
  now: number,
): RevertBackoff | undefined {
  // What a stop took back itself was not reverted.
  const restored = newestFirst.findIndex((record) => record.action === 'restore' && record.stop);
  const undone = newestFirst
    .slice(0, restored < 0 ? undefined : restored)
    .filter(
      (record) =>
        record.action === action &&
        record.phase === 'done' &&
        !sameSwitches(record.before, record.after) &&
        stops.some(
          ({ name, createdAt }) =>
            name === record.stop && Date.parse(record.requestedAt) >= Date.parse(createdAt),
        ),
    );
  const [latest] = undone;
  const excess = undone.length - (TRIES[action] ?? Infinity);
  if (!latest || excess < 0) return undefined;
  const retryAt = Date.parse(latest.requestedAt) + backoffMs(PAUSES, excess);
  const by = undone.find(({ endedBy }) => endedBy)?.endedBy;
  return retryAt > now ? { times: undone.length, by, retryAt } : undefined;
}
