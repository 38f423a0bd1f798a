// A batch's progress lies in the query cache, so that it goes on when its dialog is closed.

import { type QueryClient, skipToken, useQuery } from '@tanstack/react-query';
import { runBatch } from '@/lib/client/actions';
import { problemOf } from '@/lib/client/request';
import type { BatchAnswer, BatchResult } from '@/lib/model/actions/batch';
import type { ProblemDocument } from '@/lib/model/common/problem';

/** The progress of a batch so far. */
export interface BatchRun {
  batch: string | undefined;
  total: number;
  results: BatchResult[];
  /** The results once it has finished. What happens to its queues later is no longer about this batch. */
  final?: BatchResult[];
  /** Its request is still open. */
  sending: boolean;
  /** Why the answer broke off. */
  problem?: ProblemDocument;
}

function keyOf(runId: string): string[] {
  return ['batchRun', runId];
}

/** Undefined until the server has begun. */
export function useBatchRun(runId: string): BatchRun | undefined {
  return useQuery<BatchRun>({ queryKey: keyOf(runId), queryFn: skipToken }).data;
}

export function endBatchRun(client: QueryClient, runId: string, final: BatchResult[]): void {
  client.setQueryData<BatchRun>(keyOf(runId), (run) => run && { ...run, final });
}

export async function sendBatch(
  client: QueryClient,
  runId: string,
  { url, body }: { url: string; body: object },
  onStarted: (() => void) | undefined,
): Promise<BatchAnswer> {
  const update = (change: (run: BatchRun) => Partial<BatchRun>): void =>
    void client.setQueryData<BatchRun>(keyOf(runId), (run) => run && { ...run, ...change(run) });
  try {
    const answer = await runBatch(url, body, (line) => {
      if ('result' in line) update(({ results }) => ({ results: [...results, line.result] }));
      if (!('total' in line)) return;
      client.setQueryData<BatchRun>(keyOf(runId), { ...line, results: [], sending: true });
      onStarted?.();
    });
    update(() => ({ results: answer.results, sending: false }));
    return answer;
  } catch (error) {
    update(() => ({ problem: problemOf(error), sending: false }));
    throw error;
  }
}
