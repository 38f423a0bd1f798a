import { useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import { useBatchRecords } from '@/lib/client/actions';
import { currentResult, isOvertaken, overdueResults } from '@/lib/client/batch-status';
import { useView } from '@/lib/client/live';
import type { BatchResult } from '@/lib/model/actions/batch';
import { plural } from '@/lib/model/common/words';
import type { RecordedAction } from '@/lib/model/vocabulary';
import { failures, queueFinder } from './batch-job';
import { type BatchRun, endBatchRun } from './batch-run';
import { ACTIONS } from './wording';

export interface Tally {
  /** As they stand now. */
  results: BatchResult[];
  total: number;
  done: number;
  failed: number;
  overtaken: number;
  unknown: number;
  finished: boolean;
  /** "Draining 3 queues", then "Drained 2 of 3 queues". */
  title: string;
}

function useCurrentResults(
  action: RecordedAction,
  { batch, results, total, final }: BatchRun,
): BatchResult[] {
  const queues = useView('queues').data?.queues;
  const records = useBatchRecords(final ? undefined : batch, total);
  if (final || !queues) return final ?? results;
  const find = queueFinder(queues);
  const byName = new Map(records.map((record) => [record.name, record]));
  return [
    ...results.map((result) => currentResult(action, result, byName.get(result.record ?? ''), find(result))),
    ...overdueResults(results, records),
  ];
}

export function useTally(action: RecordedAction, runId: string, run: BatchRun): Tally {
  const client = useQueryClient();
  const { total } = run;
  const results = useCurrentResults(action, run);
  const count = (...outcomes: BatchResult['outcome'][]): number =>
    results.filter(({ outcome }) => outcomes.includes(outcome)).length;
  const done = count('done', 'unchanged');
  const overtaken = results.filter(isOvertaken).length;
  const failed = failures(results).length - overtaken;
  const finished = done + failed + overtaken >= total;
  useEffect(() => {
    if (finished && !run.final) endBatchRun(client, runId, results);
  });
  const { ongoing, past } = ACTIONS[action];
  const title = finished
    ? `${past} ${done < total ? `${done} of ` : ''}${plural(total, 'queue')}`
    : `${ongoing} ${plural(total, 'queue')}`;
  return { results, total, done, failed, overtaken, unknown: count('unknown'), finished, title };
}
