import { resultOf } from '@/lib/model/actions/result';
import type { Outcome } from '@/lib/model/actions/action';
import type { ActionSummary } from '@/lib/model/actions/action-record';
import type { Queue } from '@/lib/model/queues/queue';
import type { RecordedAction } from '@/lib/model/vocabulary';

export type ActionStatus = 'working' | 'done' | 'unchanged' | 'failed' | 'overtaken' | 'unknown';

export interface Evidence {
  action: RecordedAction;
  outcome: Outcome | 'unknown';
  record:
    (Pick<ActionSummary, 'phase' | 'code' | 'endedAt'> & Partial<Pick<ActionSummary, 'before'>>) | undefined;
  /** The queue as the watch has it now; undefined once it is gone. */
  queue: Pick<Queue, 'state'> | undefined;
}

/** The status of an action. A request that was only accepted does not count as done. */
export function actionStatus({ action, outcome, record, queue }: Evidence): ActionStatus {
  if (outcome === 'unchanged') return 'unchanged';
  if (outcome === 'done') return 'done';
  const result = record ? resultOf(record) : outcome;
  if (result === 'unknown' || result === 'overtaken') return result;
  if (result === 'failed' || result === 'interrupted') return 'failed';
  if (action === 'delete') return queue ? 'working' : 'done';
  if (!queue) return 'overtaken';
  if (action !== 'drain') return record?.phase === 'done' ? 'done' : 'working';
  if (queue.state === 'drained') return 'done';
  // The record of a repeated drain set no stop, so it is never marked as ended.
  const lifted = record?.before?.stop === 'drain' && queue.state !== 'draining' && queue.state !== 'deleting';
  return record?.endedAt || lifted ? 'overtaken' : 'working';
}
