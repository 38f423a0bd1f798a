// What keeps pending work out however long it waits, until somebody changes a queue or the work.

import type { Why } from '@/lib/model/workloads/workload';
import { faultOf } from '../messages';
import type { KueueState } from '../state';
import type { KueueQueue, KueueWork } from '../types';
import { isSelected } from './pending-order';
import { lastingMisfit, neverFitsWhy, withUndeclared } from './why-quota';

export function stoppedWhy({ id, kind, name, own }: KueueQueue): Why | undefined {
  if (own.stop === 'none') return undefined;
  const state = own.stop === 'hold' ? 'held' : 'drained';
  return {
    code: 'queueHeld',
    message: `Its ${kind} ${name} is ${state}, and starts nothing until it is opened.`,
    queue: id,
  };
}

function inactiveWhy(schedulerState: KueueState, queue: KueueQueue): Why | undefined {
  const { id, name, active, deletingSince } = queue;
  const fault = (text: string): Why => ({
    code: 'queueInactive',
    message: `Its ClusterQueue ${name} ${text}`,
    queue: id,
  });
  if (deletingSince) return fault('is being deleted.');
  if (schedulerState.cohorts.isCyclic(queue))
    return fault('is in a cohort whose parents form a cycle, so Kueue admits nothing.');
  if (!active || active.is || active.reason === 'Stopped') return undefined;
  return fault(`is inactive: ${faultOf(active.message) || active.reason}.`);
}

function unselectedWhy(schedulerState: KueueState, queue: KueueQueue, work: KueueWork): Why | undefined {
  if (isSelected(schedulerState, queue, work)) return undefined;
  const message = queue.admits.namespaces
    ? `The namespace selector of ${queue.name} does not match ${work.namespace}.`
    : `Its ClusterQueue ${queue.name} has no namespace selector, and so admits no namespace.`;
  return { code: 'namespaceNotSelected', message, queue: queue.id };
}

/** Reports every obstacle, so that nobody fixes one and waits in vain. Stops come last, except in inactive queues. */
export function obstacleWhy(
  schedulerState: KueueState,
  work: KueueWork,
  local: KueueQueue,
  queue: KueueQueue,
): Why | undefined {
  const stopped = stoppedWhy(local) ?? stoppedWhy(queue);
  const inactive = inactiveWhy(schedulerState, queue);
  // In a cycle of cohorts, there is no telling what could be borrowed.
  const misfit = schedulerState.cohorts.isCyclic(queue)
    ? undefined
    : lastingMisfit(schedulerState, queue, work);
  const ofWork = [unselectedWhy(schedulerState, queue, work), misfit && neverFitsWhy(queue, misfit)];
  const ordered = inactive ? [stopped, inactive, ...ofWork] : [...ofWork, stopped];
  const all = ordered.filter((why) => why !== undefined);
  const message = all.map((why) => why.message).join(' ');
  return all[0] && withUndeclared({ ...all[0], message }, queue, work);
}
