import { resultOf } from '@/lib/model/actions/result';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import { DAY_MS } from '@/lib/model/common/clock';
import type { Notice } from '@/lib/model/common/schemas';
import type { StoppedBy } from '@/lib/model/queues/queue';
import type { Author } from '@/lib/model/records';
import { type Effect, OUTSIDE, type RecordedAction, type Switches } from '@/lib/model/vocabulary';
import type { Intent, Refusal } from '../plan';
import type { QueueStatus } from '../scheduler';

export type PartialQueueStatus = Omit<QueueStatus, 'own' | 'warnings' | 'blockers'> &
  Partial<Pick<QueueStatus, 'warnings' | 'blockers'>>;

// Long enough for the next shift to see it.
const REVERT_NOTICE_MS = DAY_MS;

/** Whether Sluice set a stop with this action. Records of outside changes never count. */
export function setsStop({ before, after, via }: ActionRecord): boolean {
  return via !== OUTSIDE && after.stop !== 'none' && after.stop !== before.stop;
}

export function setsClosed({ before, after, via }: ActionRecord): boolean {
  return via !== OUTSIDE && after.closed && !before.closed;
}

/** Whether the action stopped other queues or single workloads that have not been put back. */
export function awaitsRestoring({ restoredAt, takenAlong = [], stoppedWork = [] }: ActionRecord): boolean {
  return !restoredAt && takenAlong.length + stoppedWork.length > 0;
}

/** Each action sets its own switch and leaves the other alone, except that Open clears both. */
export function targetOf({ action, restoreTo }: Intent, own: Switches): Switches {
  const targets: Partial<Record<RecordedAction, Switches>> = {
    open: { closed: false, stop: 'none' },
    hold: { ...own, stop: 'hold' },
    close: { ...own, closed: true },
    drain: { ...own, stop: 'drain' },
  };
  return targets[action] ?? restoreTo ?? own;
}

export function stoppedBy(record: ActionRecord | undefined, author: Partial<Author> | undefined): StoppedBy {
  if (record?.restoresStopOf) return record.restoresStopOf;
  if (record) return { outside: false, by: record.user, at: record.requestedAt, reason: record.reason };
  return { outside: true, by: author?.manager, at: author?.at };
}

/** What an operator should know of the queue's latest action. */
export function aftermath([latest]: readonly ActionRecord[], now: number): Notice[] {
  if (!latest || now - Date.parse(latest.endedAt ?? latest.requestedAt) > REVERT_NOTICE_MS) return [];
  const subject = `The ${latest.action} by ${latest.user}`;
  if (latest.endedBy) {
    return [{ code: 'stopReverted', message: `${subject} was undone outside Sluice, by ${latest.endedBy}.` }];
  }
  if (resultOf(latest) === 'unknown')
    return [
      {
        code: 'outcomeUnknown',
        message: `${subject} may or may not have taken effect. The API server did not answer.`,
      },
    ];
  if (latest.phase !== 'interrupted' && (latest.phase !== 'failed' || latest.steps.length === 0)) return [];
  const done =
    latest.steps.length > 0 ? `Done so far: ${latest.steps.join('; ')}.` : 'No step was confirmed.';
  return [{ code: 'actionUnfinished', message: `${subject} did not finish. ${done} It is safe to repeat.` }];
}

/** How many workloads the action's preview put under `effects`. */
export function previewed(record: ActionRecord | undefined, effects: Effect[]): number | undefined {
  return record?.impact && effects.reduce((sum, effect) => sum + (record.impact?.[effect] ?? 0), 0);
}

export function already(reason: string): Refusal {
  return { reason, redundant: true };
}
