import type { ActivityRow } from '@/lib/model/actions/activity';
import type { BatchResult } from '@/lib/model/actions/batch';
import { resultOf } from '@/lib/model/actions/result';
import { Problem } from '@/lib/model/common/problem';
import type { Queue } from '@/lib/model/queues/queue';
import type { RecordedAction } from '@/lib/model/vocabulary';
import { actionStatus } from './action-status';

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

export function isOvertaken({ problem }: BatchResult): boolean {
  return problem?.code === 'changed';
}

function overtaken(action: RecordedAction, queue: Queue | undefined, by: string | undefined): Problem {
  const how = queue ? `another change${by ? `, by ${by}` : ''}` : 'the deletion of the queue';
  return new Problem('changed', `The ${action} was overtaken by ${how}.`);
}

/** A queue's result in a batch, brought up to date by its record and by the queue as the watch has it now. */
export function currentResult(
  action: RecordedAction,
  result: BatchResult,
  record: ActivityRow | undefined,
  queue: Queue | undefined,
): BatchResult {
  const { outcome, problem, ...rest } = result;
  if (outcome !== 'accepted' && outcome !== 'unknown') return result;
  const status = actionStatus({ action, outcome, record, queue });
  if (status === 'unknown') return { ...result, outcome: 'unknown' };
  if (status === 'done' || status === 'unchanged') return { ...rest, outcome: 'done' };
  // Without stored records, only the replica that acted has them.
  if (status === 'working')
    return { ...rest, outcome: !record && ARRIVED[action](queue) ? 'done' : 'accepted' };
  const cause =
    status === 'overtaken'
      ? overtaken(action, queue, record?.endedBy)
      : new Problem('noEffect', record?.message ?? 'It did not finish.');
  return { ...rest, outcome: 'failed', problem: cause.toDocument() };
}

/** The queues whose outcome is not known, and for which the server still waits before it gives a result. */
export function overdueResults(results: BatchResult[], records: ActivityRow[]): BatchResult[] {
  const answered = new Set(results.map(({ id, cluster }) => `${id} ${cluster}`));
  return records
    .filter((record) => resultOf(record) === 'unknown' && !answered.has(`${record.queue} ${record.cluster}`))
    .map(({ queue, cluster, name }) => ({ id: queue, cluster, outcome: 'unknown', record: name }));
}
