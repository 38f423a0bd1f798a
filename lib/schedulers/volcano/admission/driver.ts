// The live cluster, as the model takes it, wherever nothing but capabilities keeps work waiting.

import type { Pool, Request } from '@/lib/forecast/admission';
import { interner, remembered } from '@/lib/model/common/intern';
import type { Amounts } from '@/lib/model/common/quantity';
import type { Stop } from '@/lib/model/vocabulary';
import type { AdmissionDriver } from '@/lib/schedulers/scheduler';
import { limitOf } from '../quota';
import { boundBy, lastingLimit, Room } from '../quota/room';
import type { Holding } from '../read/holding';
import { ordersByUse } from '../read/plugins';
import { isShut } from '../read/queue';
import type { VolcanoState } from '../state';
import { whyHalted } from '../status/halt';
import { limitsFollowTree, subtreeOf } from '../tree';
import type { VolcanoQueue, VolcanoWork } from '../types';
import type { VolcanoNeeds, VolcanoSetup } from './setup';

function limitsOf(schedulerState: VolcanoState, queue: VolcanoQueue): Amounts {
  return Object.fromEntries(
    Object.entries(queue.capability).filter(
      ([resource]) => limitOf(schedulerState, queue, resource) !== null,
    ),
  );
}

function stopOf(schedulerState: VolcanoState, queue: VolcanoQueue): Stop {
  const { stop } = schedulerState.queueStatus(queue).own;
  return stop === 'none' && (isShut(queue.phase) || queue.notReady) ? 'hold' : stop;
}

/** Whether some work has room under the capabilities, and waits for nodes, a share or others' guarantees. */
function waitsForMore(schedulerState: VolcanoState, room: Room, queue: VolcanoQueue): boolean {
  const seen = new Set<Holding>();
  return schedulerState.records.workOf(queue.id).some(({ state, detail, holding, verdict }) => {
    const unplaced = state === 'admitted' && detail === 'Inqueue' && verdict !== undefined;
    if (!holding || (state !== 'pending' && !unplaced) || seen.has(holding)) return false;
    seen.add(holding);
    const needs = unplaced ? holding.next : holding.least;
    if (room.inCapability(queue, needs, unplaced) || lastingLimit(schedulerState, queue, holding))
      return false;
    return (
      unplaced ||
      Boolean(
        room.besideGuarantees(queue, needs, false) ??
        room.inShare(queue, needs) ??
        room.inCluster(needs, false),
      )
    );
  });
}

export function isBeyondCapabilities(schedulerState: VolcanoState, room: Room, queue: VolcanoQueue): boolean {
  return ordersByUse(schedulerState.plugins(), queue) || waitsForMore(schedulerState, room, queue);
}

/** The first of `queues` is the top of the others. */
export function capabilityPool(schedulerState: VolcanoState, queues: VolcanoQueue[]): Pool<VolcanoSetup> {
  const setups = queues.map((queue, index) => ({
    id: queue.id,
    name: queue.name,
    parent: index === 0 ? undefined : queue.parent,
    limits: schedulerState.plugins()?.quota === 'none' ? {} : limitsOf(schedulerState, queue),
    stop: stopOf(schedulerState, queue),
  }));
  return { key: queues[0]?.id ?? '', queues: queues.map(({ id }) => id), setup: { queues: setups } };
}

function poolUnder(
  schedulerState: VolcanoState,
  room: Room,
  top: VolcanoQueue,
): Pool<VolcanoSetup> | undefined {
  const isTree = limitsFollowTree(schedulerState) === 'yes';
  const queues = isTree ? subtreeOf(schedulerState, top) : [top];
  if (isTree && whyHalted(schedulerState, () => true)) return undefined;
  if (queues.some((queue) => isBeyondCapabilities(schedulerState, room, queue))) return undefined;
  return capabilityPool(schedulerState, queues);
}

export function admissionDriver(schedulerState: VolcanoState): AdmissionDriver<VolcanoQueue, VolcanoWork> {
  const shareNeeds = interner<VolcanoNeeds>();
  const sharePool = interner<Pool<VolcanoSetup> | undefined>();
  let seen: { inputs: unknown[]; room: Room; pools: Map<VolcanoQueue, Pool | undefined> } | undefined;

  return {
    poolOf(queue) {
      const top = boundBy(schedulerState, queue).findLast(
        (one) => Object.keys(limitsOf(schedulerState, one)).length > 0,
      );
      if (!top || (top.id !== queue.id && limitsFollowTree(schedulerState) !== 'yes')) return undefined;
      const { records, plugins, hardware } = schedulerState;
      const inputs = [records.revision.anything, plugins(), hardware()];
      if (!seen?.inputs.every((input, at) => input === inputs[at]))
        seen = { inputs, room: new Room(schedulerState), pools: new Map() };
      const { pools, room } = seen;
      return remembered(pools, top, () => sharePool(poolUnder(schedulerState, room, top)));
    },
    requestOf({ queue, priority, requests, holding }): Request<VolcanoNeeds> {
      // A gang that has started no longer tells its least.
      const least = holding && Object.keys(holding.least).length > 0 ? holding.least : undefined;
      return { queue, priority, requests, needs: least && shareNeeds({ least }) };
    },
  };
}
