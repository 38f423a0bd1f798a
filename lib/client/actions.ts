import type { Activity, ActivityRow } from '@/lib/model/actions/activity';
import { LIMITS } from '@/lib/model/common/limits';
import { skipToken, useQuery } from '@tanstack/react-query';
import type { ActionAnswer, ActionRequest } from '@/lib/model/actions/action';
import type { ActionSummary } from '@/lib/model/actions/action-record';
import type { BatchAnswer, BatchLine } from '@/lib/model/actions/batch';
import type { Queue } from '@/lib/model/queues/queue';
import type { RecordedAction } from '@/lib/model/vocabulary';
import { apiPaths } from '@/lib/paths';
import { readLines } from './lines';
import { request, requestJson } from './request';

/** How long a dialog waits for the controller before a notification takes over. A drain may take hours. */
export function waitSecondsFor(action: RecordedAction): number {
  return action === 'drain' ? 0 : 4;
}

/** Names the UID that the person saw, so that it never hits a newer queue of the same name. */
export function requestAction(queue: Queue, body: ActionRequest): Promise<ActionAnswer> {
  return requestJson(apiPaths.queueActions(queue), { body: { ...body, uid: queue.uid } });
}

/** Runs a batch or its undo, and reports each line of progress. */
export async function runBatch(
  url: string,
  body: object,
  onLine: (line: BatchLine) => void,
): Promise<BatchAnswer> {
  for await (const text of readLines(await request(url, { body, accept: 'application/x-ndjson' }))) {
    if (text === '') continue;
    const line = JSON.parse(text) as BatchLine;
    if ('answer' in line) return line.answer;
    onLine(line);
  }
  throw new Error('The answer was cut off.');
}

const RECORD_POLL_MS = 1500;

/** Polls an action's record, which reports failures that happen after the response. */
export function useActionRecord(name: string | undefined, cluster: string): ActionSummary | undefined {
  return useQuery({
    queryKey: ['action', name, cluster],
    queryFn: name
      ? ({ signal }) => requestJson<{ action: ActionSummary }>(apiPaths.action(name, cluster), { signal })
      : skipToken,
    refetchInterval: RECORD_POLL_MS,
  }).data?.action;
}

const BATCH_POLL_MS_PER_QUEUE = 5;

async function fetchBatchRecords(batch: string, signal: AbortSignal): Promise<ActivityRow[]> {
  const records: ActivityRow[] = [];
  let cursor: string | undefined;
  do {
    const page = await requestJson<Activity>(apiPaths.actions({ batch, cursor, limit: LIMITS.pageSize }), {
      signal,
    });
    records.push(...page.actions);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return records;
}

/** The same for the records of a batch of `total` queues. */
export function useBatchRecords(batch: string | undefined, total: number): ActivityRow[] {
  const { data } = useQuery({
    queryKey: ['batchRecords', batch],
    queryFn: batch ? ({ signal }) => fetchBatchRecords(batch, signal) : skipToken,
    refetchInterval: Math.max(RECORD_POLL_MS, total * BATCH_POLL_MS_PER_QUEUE),
  });
  return data ?? [];
}
