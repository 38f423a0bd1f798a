import type { BatchResult } from '@/lib/model/actions/batch';
import type { Queue } from '@/lib/model/queues/queue';
import { rowKey } from '@/lib/model/stream';
import type { QueueAction } from '@/lib/model/vocabulary';
import { apiPaths } from '@/lib/paths';

/** An action on many queues, or the undo of one. */
export type BatchJob =
  | {
      action: QueueAction;
      queues: Queue[];
      /** The cohort, when these are its queues. */
      cohort?: string | undefined;
      /** The earlier batch, when retrying its failures. */
      batch?: string | undefined;
    }
  | { action: 'restore'; batch: string };

export function batchRequest(job: BatchJob): { url: string; body: object } {
  if (job.action === 'restore') return { url: apiPaths.undo(job.batch), body: {} };
  const queues = job.queues.map(({ id, cluster, uid }) => ({ id, cluster, uid }));
  return { url: apiPaths.batches(), body: { action: job.action, queues, batch: job.batch } };
}

/** Finds each result's queue. A result names no cluster when there is only one. */
export function queueFinder(queues: readonly Queue[]): (result: BatchResult) => Queue | undefined {
  const byKey = new Map(queues.map((queue) => [rowKey(queue), queue]));
  return ({ id, cluster = queues[0]?.cluster ?? '' }) => byKey.get(rowKey({ id, cluster }));
}

export function failures(results: readonly BatchResult[]): BatchResult[] {
  return results.filter(({ outcome }) => outcome === 'failed');
}

/** Retries the queues that failed or have no result, under the same batch, so that one undo covers both. */
export function retryJob(
  job: BatchJob,
  batch: string | undefined,
  results: readonly BatchResult[],
): BatchJob {
  if (job.action === 'restore') return job;
  const find = queueFinder(job.queues);
  const settled = new Set(results.filter(({ outcome }) => outcome !== 'failed').map(find));
  return { action: job.action, queues: job.queues.filter((queue) => !settled.has(queue)), batch };
}

export type StartBatch = (job: BatchJob, onStarted?: () => void) => void;
