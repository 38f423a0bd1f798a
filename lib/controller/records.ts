import { resultOf, tookEffect } from '@/lib/model/actions/result';
import { settlementOf } from './unknown-outcomes';
import { newestFirst } from '@/lib/cluster/action-log';
import type { Cluster } from '@/lib/cluster/cluster';
import type { RecordStatus } from '@/lib/cluster/queue-action';
import { hasReached } from '@/lib/kube/metadata';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import { DAY_MS, isoTime } from '@/lib/model/common/clock';
import { OUTSIDE } from '@/lib/model/vocabulary';
import { hasLapsed } from '@/lib/operations/queues/record';
import { awaitsRestoring, setsClosed, setsStop } from '@/lib/schedulers/shared/stops';

export const RETENTION = { days: 90, perQueue: 100, onWorkloads: 1000, inAll: 5000 };

/** The status update that a record needs to match what has happened since, if any. */
export function amendmentOf(cluster: Cluster, record: ActionRecord): Partial<RecordStatus> | undefined {
  const now = cluster.clock.now();
  if (record.phase === 'running') {
    const expired = Date.parse(record.expiresAt ?? record.requestedAt) <= now;
    if (!expired || !cluster.actions.couldBeRenewed(record.name)) return undefined;
    return {
      phase: 'interrupted',
      finishedAt: isoTime(now),
      message: 'Sluice stopped before the action had finished. It is safe to repeat.',
    };
  }
  if (resultOf(record) === 'unknown') return settlementOf(cluster, record);
  const open = !record.endedAt && (setsStop(record) || setsClosed(record));
  const source = cluster.sourceOf(record.queue);
  if (!source?.schedulerState.workIsCertain() || (!open && !awaitsRestoring(record))) return undefined;
  const current = source.store.queue(record.queue);
  const queue = current?.uid === record.queueUid ? current : undefined;
  if (!queue) return { endedAt: record.endedAt ?? isoTime(now), restoredAt: isoTime(now) };
  if (!open || !hasReached(queue.resourceVersion, record.queueVersion ?? '')) return undefined;
  if (!hasLapsed(source, queue, record)) {
    const stamp = source.driver.attribution.stamp?.(queue);
    return stamp && stamp !== record.stamp ? { stamp } : undefined;
  }
  const line = [queue, ...source.store.ancestors(queue.id)];
  const byUs = line.some(({ uid }) =>
    cluster.actions
      .ofQueue(uid)
      .some(
        ({ phase, requestedAt, via }) =>
          via !== OUTSIDE && requestedAt > record.requestedAt && (phase === 'running' || uid !== queue.uid),
      ),
  );
  return {
    endedAt: isoTime(now),
    endedBy: byUs || !tookEffect(record) ? undefined : source.driver.attribution.endedBy?.(queue, record),
  };
}

function isNeeded(record: ActionRecord): boolean {
  return (
    record.phase === 'running' ||
    awaitsRestoring(record) ||
    (!record.endedAt && (setsStop(record) || setsClosed(record)))
  );
}

/** The records to prune by age and count. One stays while its stop lasts, or Open needs it to restore from. */
export function prunable(
  records: ActionRecord[],
  now: number,
  retention: typeof RETENTION = RETENTION,
): ActionRecord[] {
  const perQueue = new Map<string, number>();
  return records.toSorted(newestFirst).filter((record, index) => {
    const rank = (perQueue.get(record.queueUid) ?? 0) + 1;
    perQueue.set(record.queueUid, rank);
    const old = now - Date.parse(record.endedAt ?? record.requestedAt) > retention.days * DAY_MS;
    return (
      !isNeeded(record) &&
      (old ||
        rank > ((record.workloads ?? record.quota) ? retention.onWorkloads : retention.perQueue) ||
        index >= retention.inAll)
    );
  });
}
