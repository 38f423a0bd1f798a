import type { Outcome } from '@/lib/model/actions/action';
import type { ActionSummary } from '@/lib/model/actions/action-record';
import type { Queue } from '@/lib/model/queues/queue';
import type { RecordedAction } from '@/lib/model/vocabulary';

export type ActionStatus = 'working' | 'done' | 'unchanged' | 'failed' | 'overtaken';

export interface Evidence {
  action: RecordedAction;
  outcome: Outcome;
  record: Pick<ActionSummary, 'phase' | 'endedAt'> | undefined;
  /** The queue as the watch has it now; undefined once it is gone. */
  queue: Pick<Queue, 'state'> | undefined;
}

/** The status of an action. A request that was only accepted does not count as done. */
export function actionStatus({ action, outcome, record, queue }: Evidence): ActionStatus {
  if (outcome === 'unchanged') return 'unchanged';
  if (outcome === 'done') return 'done';
  if (record?.phase === 'failed' || record?.phase === 'interrupted') return 'failed';
  if (action === 'delete') return queue ? 'working' : 'done';
  if (!queue) return 'overtaken';
  if (action !== 'drain') return record?.phase === 'done' ? 'done' : 'working';
  if (queue.state === 'drained') return 'done';
  return record?.endedAt ? 'overtaken' : 'working';
}
