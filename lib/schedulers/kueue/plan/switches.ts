import { plural } from '@/lib/model/common/words';
import { sameSwitches, type Stop } from '@/lib/model/vocabulary';
import type { Intent, Plan, Stage, Write } from '@/lib/schedulers/plan';
import { classify, unfinishedWork, unseenWrites } from '@/lib/schedulers/shared/planning';
import { targetOf } from '@/lib/schedulers/shared/stops';
import { STOP_POLICIES } from '../read/queue';
import type { KueueState } from '../state';
import { leftByDrains } from '../status/attribution';
import type { KueueQueue, KueueWork } from '../types';
import { type Change, effectOn, isSkipped, summaryOf } from './switch-effects';
import { switchWarnings } from './switch-warnings';
import { activeWrite, inheritedMarkWrite, switchWrite } from './writes';

function queueStage(
  schedulerState: KueueState,
  description: string,
  queues: KueueQueue[],
  write: (queue: KueueQueue) => Write,
): Stage[] {
  if (queues.length === 0) return [];
  return [
    { description, writes: queues.map(write), remaining: unseenWrites(schedulerState.records, queues) },
  ];
}

function activeStage(schedulerState: KueueState, work: KueueWork[], active: boolean): Stage[] {
  if (work.length === 0) return [];
  const unseen = ({ uid }: KueueWork): boolean => {
    const now = schedulerState.records.work(uid);
    return active ? now?.state === 'suspended' : now?.state === 'admitted';
  };
  return [
    {
      description: `${active ? 'Resume' : 'Suspend'} ${plural(work.length, 'workload')} whose LocalQueue is gone`,
      writes: work.map((one) => activeWrite(schedulerState, one, active)),
      remaining: () => work.filter(unseen).length,
    },
  ];
}

function describeSwitches({ queue, target }: Change): string {
  const parts = [
    ...(queue.own.stop !== target.stop ? [`set stopPolicy to ${STOP_POLICIES[target.stop]}`] : []),
    ...(queue.own.closed !== target.closed
      ? [target.closed ? 'add the closed mark' : 'remove the closed mark']
      : []),
  ];
  return `On ${queue.kind} ${queue.name}, ${parts.join(' and ')}`;
}

/** LocalQueues whose inherited closed mark must be added or removed. Opening one also removes a stale mark. */
function marksToChange({ schedulerState, queue, target }: Change): KueueQueue[] {
  if (queue.kind === 'ClusterQueue') {
    return schedulerState.records
      .children(queue.id)
      .filter((child) => Boolean(child.inheritedMark) !== target.closed);
  }
  const leftOver =
    queue.inheritedMark && schedulerState.records.queue(queue.parent ?? '')?.own.closed === false;
  return leftOver && !target.closed ? [queue] : [];
}

/** Open, Hold, Close, Drain and an undo: each moves the queue's switches to a target. */
export function planSwitches(schedulerState: KueueState, queue: KueueQueue, intent: Intent): Plan {
  const target = targetOf(intent, queue.own);
  const drains = target.stop === 'drain' && (intent.action === 'drain' || queue.own.stop !== 'drain');
  const change = { schedulerState, queue, intent, target, drains };
  const work = unfinishedWork(schedulerState.records, [queue]);
  const children = schedulerState.records.children(queue.id);
  const held = drains ? children.filter(({ own }) => own.stop === 'hold') : [];
  const orphans = drains ? work.filter((one) => isSkipped(change, one)) : [];
  const marks = marksToChange(change);
  const left =
    target.stop === 'drain' ? { records: [], queues: [], work: [] } : leftByDrains(schedulerState, queue);
  const stillOrphans = left.work.filter((one) => !schedulerState.records.queue(one.queue));
  const affected = [
    ...classify(work, (one) => effectOn(change, one)),
    ...classify(left.work, () => 'resumed'),
  ];
  const setStop =
    (stop: Stop) =>
    (child: KueueQueue): Write =>
      switchWrite(schedulerState, child, { ...child.own, stop });
  const localQueues = (queues: KueueQueue[]): string => plural(queues.length, 'LocalQueue');
  const closed = queue.kind === 'ClusterQueue' && target.closed;
  const reason = queue.own.closed ? queue.closedReason : intent.reason;
  const moves = !sameSwitches(queue.own, target);

  return {
    target,
    summary: summaryOf(change, affected),
    affected,
    followers: children.flatMap((child) => {
      if (held.includes(child)) return [{ id: child.id, effect: 'is drained too' }];
      if (left.queues.some(({ id }) => id === child.id))
        return [{ id: child.id, effect: 'goes back on hold' }];
      const keepsOwn = target.stop === queue.own.stop ? child.own.closed : child.own.stop !== 'none';
      return moves ? [{ id: child.id, effect: keepsOwn ? 'keeps its own stop' : 'follows' }] : [];
    }),
    warnings: switchWarnings(change, { work, affected, held, orphans: [...orphans, ...stillOrphans] }),
    offers:
      orphans.length > 0
        ? [
            {
              consent: 'suspendOrphans',
              count: orphans.length,
              label: `Also suspend ${plural(orphans.length, 'workload')} whose LocalQueue is gone`,
            },
          ]
        : [],
    stages: [
      ...queueStage(schedulerState, describeSwitches(change), moves ? [queue] : [], () =>
        switchWrite(schedulerState, queue, target, intent.reason),
      ),
      ...queueStage(schedulerState, `${closed ? 'Mark' : 'Unmark'} ${localQueues(marks)}`, marks, (child) =>
        inheritedMarkWrite(schedulerState, child, closed, reason),
      ),
      ...queueStage(schedulerState, `Drain ${localQueues(held)} that were held`, held, setStop('drain')),
      ...queueStage(
        schedulerState,
        `Put ${localQueues(left.queues)} back on hold`,
        left.queues,
        setStop('hold'),
      ),
      ...activeStage(schedulerState, intent.consent.includes('suspendOrphans') ? orphans : [], false),
      ...activeStage(schedulerState, left.work, true),
    ],
    takenAlong: held.map(({ id, uid, own }) => ({ id, uid, before: own })),
    restores: left.records.map(({ name }) => name),
  };
}
