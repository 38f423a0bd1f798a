// What moving a queue's switches does to its work.

import { plural } from '@/lib/model/common/words';
import { type Effect, OPEN, type Switches } from '@/lib/model/vocabulary';
import type { AffectedRecord, Intent } from '@/lib/schedulers/plan';
import { countOf } from '@/lib/schedulers/shared/planning';
import { rulesFor } from '../owners';
import { runsOnWhenEvicted } from '../owners/suspendable';
import type { KueueState } from '../state';
import { isOrphan } from '../status/blockers';
import type { KueueQueue, KueueWork } from '../types';
import { effectOfDeactivating } from './work-actions';

export interface Change {
  schedulerState: KueueState;
  queue: KueueQueue;
  intent: Intent;
  target: Switches;
  /** It asks for a drain, rather than leaving one as it is. */
  drains: boolean;
}

/** The switches of `one` after the change, allowing for a batch that opens it too. */
function switchesAfter({ queue, intent, target }: Change, one: KueueQueue): Switches {
  if (one.id === queue.id) return target;
  const opensToo = ['open', 'restore'].includes(intent.action) && intent.alongWith?.has(one.id);
  return opensToo ? OPEN : one.own;
}

/** The switches of a LocalQueue's ClusterQueue after the change. */
export function switchesAbove(change: Change): Switches {
  const parent = change.schedulerState.records.queue(change.queue.parent ?? '');
  return parent ? switchesAfter(change, parent) : OPEN;
}

/**
 * A held LocalQueue shields its running work from a drain of its ClusterQueue. Once it is opened, Kueue evicts
 * that work at once or at the Workload's next change, as a race between two of its controllers decides.
 */
function exposesToDrain(change: Change): boolean {
  const { queue, target } = change;
  return queue.own.stop !== 'none' && target.stop === 'none' && switchesAbove(change).stop === 'drain';
}

function mayStart(change: Change, work: KueueWork): boolean {
  const { records } = change.schedulerState;
  const local = records.queue(work.queue);
  const chain = [local, records.queue(local?.parent ?? '')];
  return (
    chain.some((one) => one?.own.stop !== 'none') &&
    chain.every((one) => one && switchesAfter(change, one).stop === 'none')
  );
}

/** Running work that Kueue's own drain does not reach. */
export function isSkipped({ schedulerState, queue }: Change, work: KueueWork): boolean {
  return work.state === 'admitted' && !work.eviction && isOrphan(schedulerState, queue, work);
}

export function effectOn(change: Change, work: KueueWork): Effect | undefined {
  const { intent, target, drains } = change;
  if (work.state === 'suspended') return undefined;
  if (drains && runsOnWhenEvicted(work)) return 'blocks';
  if (work.state === 'pending') return mayStart(change, work) ? 'mayStart' : 'waits';
  if (work.state === 'reserved') return target.stop === 'none' ? 'waits' : 'losesReservation';
  // An eviction that has begun goes on, whatever the switch becomes.
  if (!drains && work.eviction) return 'waits';
  if (!drains) return exposesToDrain(change) ? 'atRisk' : 'keepsRunning';
  if (!isSkipped(change, work)) return rulesFor(work).whenEvicted(work);
  return intent.consent.includes('suspendOrphans') ? effectOfDeactivating(work) : 'blocks';
}

export function summaryOf(change: Change, affected: AffectedRecord[]): string {
  const { intent, target, drains } = change;
  const count = (effect: Effect): string => plural(countOf(affected, effect), 'workload');
  const killed = countOf(affected, 'evicted') + countOf(affected, 'lost');
  const evicts = `Evicts ${plural(killed, 'running workload')}${killed > 0 ? ', whose pods are killed' : ''}.`;
  if (drains)
    return `${evicts} Nothing new starts, and submissions ${target.closed ? 'are refused' : 'wait'}.`;
  if (countOf(affected, 'atRisk') > 0)
    return `Exposes ${count('atRisk')} to the drain of its ClusterQueue: Kueue may kill their pods at any moment.`;
  if (intent.action === 'close')
    return `Refuses new submissions. The backlog stays: ${count('keepsRunning')} running and ${count('waits')} waiting.`;
  if (target.stop !== 'none')
    return `Starts nothing new. Leaves ${count('keepsRunning')} running and ${count('waits')} waiting.`;
  const above = switchesAbove(change);
  if (above.closed || above.stop !== 'none')
    return 'Leaves it to follow its ClusterQueue, which is not open.';
  const waiting = countOf(affected, 'mayStart');
  const does = target.closed ? 'Starts the work that it has, and refuses more' : 'Accepts and starts work';
  return `${does}${waiting > 0 ? `: ${plural(waiting, 'waiting workload')} may start` : ''}.`;
}
