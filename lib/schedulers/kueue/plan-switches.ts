import type { ActionRecord } from '@/lib/model/action-record';
import type { Notice } from '@/lib/model/common';
import { type Effect, sameSwitches, type Stop, type Switches } from '@/lib/model/vocabulary';
import { plural } from '@/lib/model/words';
import type { AffectedRecord, Intent, Plan, Stage, Write } from '../plan';
import { classify, countOf, gitOpsWarning, unfinishedWork, unseenWrites, warnIf } from '../shared/planning';
import { awaitsRestoring, targetOf } from '../shared/stops';
import { isOrphan } from './blockers';
import { STOP_POLICIES } from './read-queue';
import { borrowingTrap, defaultQueueTrap, multiKueueTrap, stillLendsTrap } from './traps';
import type { KueueQueue, KueueWork, KueueWorld } from './types';
import { activeWrite, inheritedMarkWrite, switchWrite } from './writes';

interface Change {
  world: KueueWorld;
  queue: KueueQueue;
  intent: Intent;
  target: Switches;
  /** It asks for a drain, rather than leaving one as it is. */
  drains: boolean;
}

/** Kueue deletes plain Pods, because it cannot suspend them. */
function isPlainPod({ owner }: KueueWork): boolean {
  return owner?.kind === 'Pod' && owner.apiVersion === 'v1';
}

function willBeStopped({ world, queue, target }: Change, work: KueueWork): boolean {
  const local = world.records.queue(work.queue);
  const chain = [local, world.records.queue(local?.parent ?? '')];
  return chain.some((one) => !one || (one.id === queue.id ? target : one.own).stop !== 'none');
}

function effectOn(change: Change, work: KueueWork): Effect | undefined {
  const { world, queue, intent, target, drains } = change;
  if (work.state === 'suspended') return undefined;
  if (work.state === 'pending')
    return queue.own.stop !== 'none' && !willBeStopped(change, work) ? 'mayStart' : 'waits';
  if (work.state === 'reserved') return target.stop === 'none' ? 'waits' : 'losesReservation';
  // An eviction that has begun goes on, whatever the switch becomes.
  if (!drains) return work.eviction ? 'waits' : 'keepsRunning';
  if (!work.eviction && isOrphan(world, queue, work) && !intent.consent.includes('suspendOrphans'))
    return 'blocks';
  return isPlainPod(work) ? 'lost' : 'evicted';
}

function queueStage(
  world: KueueWorld,
  description: string,
  queues: KueueQueue[],
  write: (queue: KueueQueue) => Write,
): Stage[] {
  if (queues.length === 0) return [];
  return [{ description, writes: queues.map(write), remaining: unseenWrites(world.records, queues) }];
}

function activeStage(world: KueueWorld, work: KueueWork[], active: boolean): Stage[] {
  if (work.length === 0) return [];
  const unseen = ({ uid }: KueueWork): boolean => {
    const now = world.records.work(uid);
    return active ? now?.state === 'suspended' : now?.state === 'admitted';
  };
  return [
    {
      description: `${active ? 'Resume' : 'Suspend'} ${plural(work.length, 'workload')} whose LocalQueue is gone`,
      writes: work.map((one) => activeWrite(world, one, active)),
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

/** LocalQueues whose inherited mark has to follow. Opening one also sheds a mark that was left over. */
function marksToChange({ world, queue, target }: Change): KueueQueue[] {
  if (queue.kind === 'ClusterQueue') {
    return world.records.children(queue.id).filter((child) => Boolean(child.inheritedMark) !== target.closed);
  }
  const leftOver = queue.inheritedMark && world.records.queue(queue.parent ?? '')?.own.closed === false;
  return leftOver && !target.closed ? [queue] : [];
}

/** What earlier drains took along, and nobody has changed since. */
function leftByDrains({ world, queue, target }: Change): {
  records: ActionRecord[];
  queues: KueueQueue[];
  work: KueueWork[];
} {
  const records = target.stop === 'drain' ? [] : world.actions(queue).filter(awaitsRestoring);
  const taken = new Set(records.flatMap(({ takenAlong = [] }) => takenAlong.map(({ uid }) => uid)));
  const stopped = new Set(records.flatMap(({ stoppedWork = [] }) => stoppedWork));
  return {
    records,
    queues: world.records.children(queue.id).filter(({ uid, own }) => taken.has(uid) && own.stop === 'drain'),
    work: [...stopped]
      .flatMap((uid) => world.records.work(uid) ?? [])
      .filter(({ state }) => state === 'suspended'),
  };
}

function summaryOf({ queue, target, drains }: Change, affected: AffectedRecord[]): string {
  const count = (effect: Effect): string => plural(countOf(affected, effect), 'workload');
  if (drains) {
    const evicted = countOf(affected, 'evicted') + countOf(affected, 'lost');
    return `Evicts ${plural(evicted, 'running workload')}, whose pods are killed. Nothing new starts, and submissions wait.`;
  }
  if (target.closed && !queue.own.closed) {
    return `Refuses new submissions. The backlog stays: ${count('keepsRunning')} running and ${count('waits')} waiting.`;
  }
  if (target.stop !== 'none')
    return `Starts nothing new. Leaves ${count('keepsRunning')} running and ${count('waits')} waiting.`;
  const waiting = countOf(affected, 'mayStart');
  return `Accepts and starts work${waiting > 0 ? `: ${plural(waiting, 'waiting workload')} may start` : ''}.`;
}

function warningsOf(change: Change, affected: AffectedRecord[], held: KueueQueue[]): Notice[] {
  const { world, queue, target, drains } = change;
  const parent = world.records.queue(queue.parent ?? '');
  const stops = target.stop !== 'none' && target.stop !== queue.own.stop;
  const opens = target.stop === 'none' && !target.closed;
  return [
    ...(stops
      ? [
          ...defaultQueueTrap(world, queue),
          ...multiKueueTrap(world, queue),
          ...stillLendsTrap(world, queue, change.intent.alongWith),
        ]
      : []),
    ...(stops && !drains ? borrowingTrap(world, queue) : []),
    ...warnIf(
      countOf(affected, 'lost'),
      'plainPodsDeleted',
      'Kueue cannot suspend plain Pods. It deletes them, and Open does not bring them back.',
    ),
    ...warnIf(
      held.length,
      'heldQueuesTakenAlong',
      `Kueue's drain skips the work of held LocalQueues, so Sluice drains ${plural(held.length, 'held LocalQueue')} too. Open puts them back on hold.`,
    ),
    ...warnIf(
      countOf(affected, 'blocks'),
      'orphansBlock',
      "Kueue's drain skips work whose LocalQueue is gone. The queue stays draining until that work ends or is suspended.",
    ),
    ...warnIf(
      queue.own.stop === 'drain' && !drains && target.stop !== 'drain',
      'evictionsGoOn',
      'Evictions that have begun are not called off.',
    ),
    ...warnIf(
      target.closed && !queue.own.closed && target.stop !== 'none',
      'backlogStopped',
      'The queue is also stopped, so its backlog does not run until it is opened.',
    ),
    ...warnIf(
      opens && parent && (parent.own.stop !== 'none' || parent.own.closed),
      'parentStillStopped',
      `Its ClusterQueue ${parent?.name} is still stopped or closed, and that goes on applying.`,
    ),
    ...(sameSwitches(queue.own, target) ? [] : gitOpsWarning(queue, 'edit')),
  ];
}

/** Open, Hold, Close, Drain and an undo: each moves the queue's switches to a target. */
export function planSwitches(world: KueueWorld, queue: KueueQueue, intent: Intent): Plan {
  const target = targetOf(intent, queue.own);
  const drains = target.stop === 'drain' && (intent.action === 'drain' || queue.own.stop !== 'drain');
  const change = { world, queue, intent, target, drains };
  const work = unfinishedWork(world.records, [queue]);
  const children = world.records.children(queue.id);
  const held = drains ? children.filter(({ own }) => own.stop === 'hold') : [];
  const orphans = drains
    ? work.filter((one) => one.state === 'admitted' && !one.eviction && isOrphan(world, queue, one))
    : [];
  const marks = marksToChange(change);
  const left = leftByDrains(change);
  const affected = [
    ...classify(work, (one) => effectOn(change, one)),
    ...classify(left.work, () => 'resumed'),
  ];
  const setStop =
    (stop: Stop) =>
    (child: KueueQueue): Write =>
      switchWrite(world, child, { ...child.own, stop });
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
      if (left.queues.includes(child)) return [{ id: child.id, effect: 'goes back on hold' }];
      const keepsOwn = child.own.stop !== 'none' || child.own.closed;
      return moves ? [{ id: child.id, effect: keepsOwn ? 'keeps its own stop' : 'follows' }] : [];
    }),
    warnings: warningsOf(change, affected, held),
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
      ...queueStage(world, describeSwitches(change), moves ? [queue] : [], () =>
        switchWrite(world, queue, target, intent.reason),
      ),
      ...queueStage(world, `${closed ? 'Mark' : 'Unmark'} ${localQueues(marks)}`, marks, (child) =>
        inheritedMarkWrite(world, child, closed, reason),
      ),
      ...queueStage(world, `Drain ${localQueues(held)} that were held`, held, setStop('drain')),
      ...queueStage(world, `Put ${localQueues(left.queues)} back on hold`, left.queues, setStop('hold')),
      ...activeStage(world, intent.consent.includes('suspendOrphans') ? orphans : [], false),
      ...activeStage(world, left.work, true),
    ],
    takenAlong: held.map(({ id, uid, own }) => ({ id, uid, before: own })),
    restores: left.records.map(({ name }) => name),
  };
}
