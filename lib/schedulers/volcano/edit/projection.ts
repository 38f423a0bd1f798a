import type { KubeObject } from '@/lib/kube/types';
import { addAmounts, type Amounts } from '@/lib/model/common/quantity';
import { OPEN } from '@/lib/model/vocabulary';
import type { Projection, Promised } from '@/lib/schedulers/editor';
import { recordsWith } from '@/lib/schedulers/shared/records-with';
import { admissionDriver, capabilityPool } from '../admission/driver';
import { quotaOf } from '../quota';
import { readQueue } from '../read/queue';
import { ROOT_QUEUE } from '../resources';
import type { VolcanoState } from '../state';
import { ancestorsOf, limitsFollowTree, subtreeOf } from '../tree';
import type { VolcanoQueue, VolcanoWork } from '../types';
import { faultsOf } from './faults';
import { Reclaim } from './reclaim';

export function stateWith(live: VolcanoState, objects: KubeObject[]): VolcanoState {
  const records = recordsWith(live.records, objects.map(readQueue));
  // The live state remembers each status by id, so it must not be asked about an edited record.
  const queueStatus: VolcanoState['queueStatus'] = (queue) => {
    const watched = live.records.queue(queue.id);
    return watched ? live.queueStatus(watched) : { state: 'open', own: OPEN, blockers: [], warnings: [] };
  };
  return { ...live, records, queueStatus };
}

/** The highest queue whose limits bind this one. Root's are those of the cluster. */
function topOf(state: VolcanoState, queue: VolcanoQueue): VolcanoQueue {
  const above = limitsFollowTree(state) === 'yes' ? ancestorsOf(state, queue) : [];
  return above.findLast(({ name }) => name !== ROOT_QUEUE) ?? queue;
}

/** A capability is a limit and no promise, and `proportion` ignores what a queue deserves. */
function promiseOf(state: VolcanoState): Promised {
  const queues = [...state.records.queues()].filter(
    ({ name, namespace }) => name !== ROOT_QUEUE && !namespace,
  );
  const quota: Amounts = {};
  for (const { guarantee, deserved } of queues.filter((queue) => topOf(state, queue) === queue))
    addAmounts(quota, state.plugins()?.quota === 'proportion' ? guarantee : { ...guarantee, ...deserved });
  return { flavor: undefined, nodeLabels: {}, quota, queues: queues.map(({ id }) => id) };
}

export function projection(live: VolcanoState, objects: KubeObject[]): Projection<VolcanoWork> {
  const state = stateWith(live, objects);
  const { records } = state;
  const queuesOf = (ids: string[]): VolcanoQueue[] => ids.flatMap((id) => records.queue(id) ?? []);
  const below = (top: VolcanoQueue): VolcanoQueue[] =>
    limitsFollowTree(state) === 'yes' && top.name !== ROOT_QUEUE ? subtreeOf(state, top) : [top];
  let reclaim: Reclaim | undefined;
  return {
    faults: () => [...new Set(objects.flatMap((object) => faultsOf(live, state, readQueue(object))))],
    around: (ids) =>
      [...new Set(queuesOf(ids).map((queue) => topOf(state, queue)))].flatMap(below).map(({ id }) => id),
    quotaOf: (id) => queuesOf([id]).flatMap((queue) => quotaOf(state, queue, records.tally(id))),
    poolOf(id) {
      const [top] = queuesOf([id]).map((queue) => topOf(state, queue));
      return top && capabilityPool(state, below(top));
    },
    requestOf: admissionDriver(state).requestOf,
    excessIn: (ids) => queuesOf(ids).map((queue) => (reclaim ??= new Reclaim(state)).excessOf(queue)),
    overdrawn: () => [],
    reclaims: () => (reclaim ??= new Reclaim(state)).foretell(),
    above: (id) => records.ancestors(id).map((queue) => queue.id),
    promises: () => [promiseOf(state)],
  };
}
