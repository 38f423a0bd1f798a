import type { Cluster } from '@/lib/cluster/cluster';
import type { RecordStatus } from '@/lib/cluster/queue-action';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import { isoTime } from '@/lib/model/common/clock';
import { sameSwitches } from '@/lib/model/vocabulary';
import { DOUBT_MS } from '@/lib/operations/doubt';

const LOST = 'The answer to it was lost.';

/** Settles an action on a queue whose process ended before it knew the outcome, by what the queue shows now. */
export function settlementOf(cluster: Cluster, record: ActionRecord): Partial<RecordStatus> | undefined {
  const { before, after, steps, ifBusy = 'refuse', finishedAt = '' } = record;
  const source = cluster.sourceOf(record.queue);
  const now = cluster.clock.now();
  if (!source?.schedulerState.workIsCertain() || now - Date.parse(finishedAt) < DOUBT_MS) return undefined;
  const done = {
    phase: 'done',
    code: undefined,
    message: `${LOST} The cluster shows that it took effect.`,
  } as const;
  const current = source.store.queue(record.queue);
  const queue = current?.uid === record.queueUid ? current : undefined;
  if (record.action === 'delete' && (!queue || queue.deletingSince)) return done;

  const history = cluster.actions.ofQueue(record.queueUid);
  const [latest] = history;
  if (!queue || latest?.name !== record.name)
    return {
      code: undefined,
      message: `${LOST} The queue has changed since, so what it did cannot be told.`,
    };
  const { own } = source.queueStatus(queue);
  const { action, reason } = latest;
  const left = source.driver.actions.plan(queue, {
    action,
    reason,
    restoreTo: after,
    ifBusy,
    consent: [],
  }).stages;
  if (left.length === 0 && sameSwitches(own, after)) return { ...done, queueVersion: queue.resourceVersion };
  if (steps.length > 0 || !sameSwitches(own, before) || record.stoppedWork?.length)
    return {
      code: undefined,
      message: `${LOST} The cluster shows that it did not finish. It is safe to repeat.`,
    };
  return {
    phase: 'failed',
    code: 'clusterTimeout',
    message: `${LOST} By what the cluster shows, it was not applied. It is safe to repeat.`,
    endedAt: isoTime(now),
  };
}
