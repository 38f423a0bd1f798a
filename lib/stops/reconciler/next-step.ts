// The one action that brings a queue nearer to what its stops ask for.

import type { SourceRules } from '@/lib/cluster/source-parts';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import type { QueueRecord } from '@/lib/model/records';
import { type RecordedAction, sameSwitches, stricterStop, type Switches } from '@/lib/model/vocabulary';
import { awaitsRestoring } from '@/lib/schedulers/shared/stops';

export const VIA_STOP = 'stop';

export interface Step {
  action: RecordedAction;
  restoreTo?: Switches;
}

/** The queue's switches without a parent's drain, which drains a held child too and later restores its hold. */
export function switchesMeant(source: SourceRules, queue: QueueRecord): Switches {
  const { own } = source.queueStatus(queue);
  const parent = own.stop === 'drain' ? source.store.queue(queue.parent ?? '') : undefined;
  const taken = (parent ? source.schedulerState.actions(parent) : [])
    .filter(awaitsRestoring)
    .flatMap(({ takenAlong = [] }) => takenAlong)
    .find(({ uid }) => uid === queue.uid);
  return taken ? { ...own, stop: taken.before.stop } : own;
}

/** An interrupted step may have set the switches but left other work undone, such as jobs to abort. */
export function unfinishedStep([latest]: readonly ActionRecord[]): ActionRecord | undefined {
  if (latest?.via !== VIA_STOP || latest.phase === 'done') return undefined;
  return latest.phase === 'failed' && latest.steps.length === 0 ? undefined : latest;
}

/** Tightens before it loosens, so that no work is admitted between two stops. */
export function nextStep(source: SourceRules, queue: QueueRecord, target: Switches): Step | undefined {
  const { own } = source.queueStatus(queue);
  const goal = target.stop === switchesMeant(source, queue).stop ? { ...target, stop: own.stop } : target;
  if (goal.stop !== 'none' && stricterStop(own.stop, goal.stop) !== own.stop) return { action: goal.stop };
  if (goal.closed && !own.closed) return { action: 'close' };
  const cutOff = unfinishedStep(source.schedulerState.actions(queue))?.action;
  if (!sameSwitches(own, goal) || cutOff === 'restore')
    return queue.deletingSince ? undefined : { action: 'restore', restoreTo: goal };
  if (cutOff === goal.stop || (cutOff === 'close' && goal.closed)) return { action: cutOff };
  return undefined;
}
