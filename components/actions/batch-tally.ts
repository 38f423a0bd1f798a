import { useView } from '@/lib/client/live';
import type { BatchResult } from '@/lib/model/actions/batch';
import { plural } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import type { RecordedAction } from '@/lib/model/vocabulary';
import { failures, queueFinder } from './batch-job';
import { ACTIONS } from './wording';

/** Whether the watch has seen the effect of a request that was only accepted. */
const ARRIVED: Record<RecordedAction, (queue: Queue | undefined) => boolean> = {
  open: (queue) => queue?.own.stop === 'none' && !queue.own.closed && !queue.requested,
  hold: (queue) => queue?.own.stop === 'hold' && !queue.requested,
  close: (queue) => queue?.own.closed === true && !queue.requested,
  drain: (queue) => queue?.state === 'drained',
  delete: (queue) => queue === undefined,
  repair: (queue) => !queue?.actions.repair,
  restore: (queue) => !queue?.requested,
};

export interface Tally {
  total: number;
  done: number;
  failed: number;
  finished: boolean;
  /** "Draining 3 queues", then "Drained 2 of 3 queues". */
  title: string;
}

export function useTally(action: RecordedAction, results: BatchResult[], total: number): Tally {
  const queues = useView('queues').data?.queues;
  const find = queueFinder(queues ?? []);
  const done = results.filter((result) =>
    result.outcome === 'accepted' ? queues && ARRIVED[action](find(result)) : result.outcome !== 'failed',
  ).length;
  const failed = failures(results).length;
  const finished = done + failed >= total;
  const { ongoing, past } = ACTIONS[action];
  const title = finished
    ? `${past} ${failed > 0 ? `${done} of ` : ''}${plural(total, 'queue')}`
    : `${ongoing} ${plural(total, 'queue')}`;
  return { total, done, failed, finished, title };
}
