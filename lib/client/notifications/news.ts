// What the state of a job or a drain means for a subscription to it.

import { listed } from '@/lib/model/common/words';
import type { QueueList } from '@/lib/model/queues/queue';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { rowKey } from '@/lib/model/stream';
import { isBehind, isUnfinished } from '@/lib/model/vocabulary';
import type { JobStates } from '@/lib/model/workloads/job-states';
import { paths } from '@/lib/paths';
import type { DrainSubscription, JobSubscription, Subscription } from './subscriptions';

export interface News {
  /** Absent where only the subscription changes. */
  notification?: { title: string; body: string; link: string };
  /** What the subscription becomes. Without it, it ends. */
  next?: Subscription;
  /** It could be a passing state, such as a workload that is made anew, so it counts only if it lasts. */
  tentative?: boolean;
}

export function jobNews(subscription: JobSubscription, { jobs, complete }: JobStates): News | undefined {
  const { id, label, admitted, workload } = subscription;
  const job = jobs.find((one) => one.job === id);
  const link = paths.workload({ ...workload, uid: job?.workload ?? workload.uid });
  const tell = (what: string, body: string): News => ({
    notification: { title: `${label} ${what}`, body, link },
  });
  if (!job)
    return complete
      ? { ...tell('is gone', 'It was deleted, or you may no longer see it.'), tentative: true }
      : undefined;
  if (!isUnfinished(job.state)) return tell(`has ${job.state}`, 'It holds no more quota.');
  if (job.wasAdmitted === admitted) return undefined;
  const next = { ...subscription, admitted: job.wasAdmitted };
  return {
    ...(job.wasAdmitted && tell('has started', 'It was admitted. You will be told when it ends.')),
    next,
  };
}

export function drainNews({ label, queues }: DrainSubscription, list: QueueList): News | undefined {
  const rows = new Map(list.queues.map((queue) => [rowKey(queue), queue]));
  const now = queues.map(({ id, cluster = '' }) => ({ id, cluster, row: rows.get(rowKey({ id, cluster })) }));
  const isUnsure = ({ cluster, row }: (typeof now)[number]): boolean =>
    list.sources.some(
      (source) =>
        source.cluster === cluster && (!row || row.scheduler === source.scheduler) && isBehind(source.status),
    );
  if (
    now.some(
      (one) => one.row?.state === 'draining' || one.row?.requested?.action === 'drain' || isUnsure(one),
    )
  )
    return undefined;
  const link = queues.length === 1 && queues[0] ? paths.queue(queues[0]) : paths.queues();
  const others = now.filter(({ row }) => row?.state !== 'drained');
  if (others.length === 0)
    return { notification: { title: `Drained ${label}`, body: 'Nothing runs there any more.', link } };
  const body = `${listed(others.map(({ id, row }) => `${queueLabel(id)} is ${row?.state ?? 'gone'}`))}.`;
  return { notification: { title: `The drain of ${label} is over`, body, link }, tentative: true };
}
