import { remembered } from '@/lib/model/common/intern';
import type { QuotaStep } from '../borrowing';
import type { QueueQuota } from '../entries';
import type { Database } from './schema';

/** By queue, oldest first. Before its first entry, a queue is taken to have had that first quota. */
export type QuotaHistory = Map<string, (QueueQuota & { since: number })[]>;

export async function readQuotas(db: Database, source: number): Promise<QuotaHistory> {
  const rows = await db
    .selectFrom('queue_quotas')
    .select(['queue', 'since', 'quota'])
    .where('source', '=', source)
    .orderBy('queue')
    .orderBy('since')
    .execute();
  const history: QuotaHistory = new Map();
  for (const { queue, since, quota } of rows)
    remembered(history, queue, () => []).push({ ...(JSON.parse(quota) as QueueQuota), since });
  return history;
}

/** Beyond what amount the queue borrows, over time. */
export function borrowsBeyond(
  history: QuotaHistory,
  queue: string,
  flavor: string,
  resource: string,
): QuotaStep[] {
  return (history.get(queue) ?? []).map(({ since, borrows, nominal }) => {
    const amount = nominal.find((quota) => quota[0] === flavor && quota[1] === resource)?.[2];
    return { since, nominal: borrows ? (amount ?? Infinity) : Infinity };
  });
}
