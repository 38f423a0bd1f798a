import { FIELD_MANAGER } from '@/lib/kube/client';
import { hasReached } from '@/lib/kube/metadata';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import { isoTime } from '@/lib/model/common/clock';
import { namePart } from '@/lib/model/queues/queue-id';
import type { QueueRecord } from '@/lib/model/records';
import { OUTSIDE, type RecordedAction, type Switches } from '@/lib/model/vocabulary';

/** A queue's switches changed, or it was deleted. */
export interface Change {
  queue: Pick<QueueRecord, 'id' | 'uid' | 'name' | 'resourceVersion'>;
  before: Switches;
  /** Undefined for a delete. */
  after: Switches | undefined;
  /** The last version that was seen without the change. */
  fromVersion: string;
  manager: string | undefined;
  seenAt: number;
  /** It was made at some time while no Sluice was watching. */
  unwatched?: boolean;
}

// A record whose process died has no queue version, so it explains changes only for this long.
const UNVERSIONED_MS = 120_000;

function accountsFor(record: ActionRecord, { before, after, fromVersion, seenAt }: Change): boolean {
  const deletes = record.action === 'delete';
  if (!after) return deletes && (record.phase !== 'failed' || record.queueVersion === undefined);
  const endedBefore = record.queueVersion
    ? hasReached(fromVersion, record.queueVersion)
    : record.phase !== 'running' &&
      seenAt - Date.parse(record.finishedAt ?? record.requestedAt) > UNVERSIONED_MS;
  if (endedBefore) return false;
  // A delete or a repair may close or open the queue as one of its steps.
  if (deletes || record.action === 'repair') return true;
  return (['closed', 'stop'] as const).every(
    (name) => before[name] === after[name] || record.after[name] === after[name],
  );
}

/** Whether a record of the queue, or of one of its ancestors, already explains the change. */
export function isOnRecord(
  change: Change,
  own: readonly ActionRecord[],
  above: readonly ActionRecord[],
): boolean {
  if (own.some((record) => accountsFor(record, change))) return true;
  return (
    change.manager === FIELD_MANAGER &&
    above.some(({ takenAlong }) => takenAlong?.some(({ uid }) => uid === change.queue.uid))
  );
}

function actionOf({ before, after }: Change): RecordedAction {
  if (!after) return 'delete';
  if (after.stop !== before.stop && after.stop !== 'none') return after.stop;
  return after.closed && !before.closed ? 'close' : 'open';
}

export function outsideRecord(change: Change): ActionRecord {
  const { queue, before, after = before, manager, seenAt, unwatched } = change;
  const action = actionOf(change);
  const label = namePart(queue.name);
  return {
    // The same in each replica, so that two of them cannot both record it.
    name: `${action}-${label}-${queue.uid.slice(0, 8)}-${queue.resourceVersion}`,
    queue: queue.id,
    queueUid: queue.uid,
    action,
    user: manager ?? 'unknown',
    via: OUTSIDE,
    requestedAt: isoTime(seenAt),
    before,
    after,
    phase: 'done',
    steps: [],
    message: unwatched ? 'It was changed earlier, while Sluice was not running.' : undefined,
    queueVersion: queue.resourceVersion,
  };
}
