import type { KubeObject } from '@/lib/kube/types';
import { remembered } from '@/lib/model/common/intern';
import { addAmounts, tidy } from '@/lib/model/common/quantity';
import type { Quota } from '@/lib/model/queues/queue';
import { queueId } from '@/lib/model/queues/queue-id';
import type { Excess, Projection, Promised } from '@/lib/schedulers/editor';
import { type Overuse, workBeyond } from '@/lib/schedulers/shared/excess';
import { recordsWith } from '@/lib/schedulers/shared/records-with';
import { admissionDriver } from '../admission/driver';
import { quotaOf } from '../quota';
import { Ledger } from '../quota/cohort-ledger';
import { rootOf, subtreeOf, type TreeNode } from '../quota/cohort-tree';
import { readFlavor } from '../read/admission-resources';
import { readQueue } from '../read/queue';
import { COHORT_PREFIX } from '../resources';
import type { KueueState } from '../state';
import type { KueueQueue, KueueWork } from '../types';
import { faultsOf } from './faults';

export function stateWith(live: KueueState, objects: KubeObject[]): KueueState {
  const ofKind = (...kinds: string[]): KubeObject[] =>
    objects.filter(({ kind = '' }) => kinds.includes(kind));
  const flavors = new Map(live.admissionResources.flavors);
  for (const object of ofKind('ResourceFlavor')) flavors.set(object.metadata.name, readFlavor(object));
  // Its Active condition is about the old spec, so a flavor that is missing is found here.
  const queues = ofKind('ClusterQueue', 'LocalQueue').map((object): KueueQueue => {
    const queue = readQueue(object);
    const lacksFlavor = flavors.size > 0 && queue.quotas.some(({ flavor }) => !flavors.has(flavor));
    const found = { is: false, reason: 'FlavorNotFound', message: '', since: undefined, current: true };
    const isOutdated = ['FlavorNotFound', 'CohortCycleDetected'].includes(queue.active?.reason ?? '');
    return { ...queue, active: lacksFlavor ? found : isOutdated ? undefined : queue.active };
  });
  const base = { ...live, records: recordsWith(live.records, queues) };
  return {
    ...base,
    cohorts: live.cohorts.copyWith(base, ofKind('Cohort')),
    admissionResources: { ...live.admissionResources, flavors },
  };
}

function idOf({ queueId: id, name }: TreeNode): string {
  return id ?? queueId({ prefix: COHORT_PREFIX, name });
}

function bookedOf({ used, reserved }: Quota): number {
  return tidy((used ?? 0) + (reserved ?? 0));
}

function promisesOf({ records, cohorts, admissionResources, multiKueue }: KueueState): Promised[] {
  // The quota of a queue that dispatches rests on its workers' nodes.
  const dispatching = new Set(multiKueue.workers().flatMap(({ queues }) => queues));
  const remote = new Set<Promised>();
  const promises = new Map<string, Promised>();
  for (const [flavor, { nodeLabels }] of admissionResources.flavors)
    promises.set(flavor, { flavor, nodeLabels, quota: {}, queues: [] });
  for (const { queueId: id, quotas } of cohorts.forest.roots.flatMap(subtreeOf)) {
    for (const { flavor, resource, nominal } of quotas) {
      const promised = promises.get(flavor);
      if (promised && dispatching.has(id ?? '')) remote.add(promised);
      if (!promised || dispatching.has(id ?? '')) continue;
      addAmounts(promised.quota, { [resource]: nominal });
      if (id && promised.queues.at(-1) !== id) promised.queues.push(id);
      if (records.queue(id ?? '')?.admissionChecks.length) promised.autoscaler = "A queue's admission check";
    }
  }
  return [...promises.values()].filter((one) => one.queues.length > 0 || !remote.has(one));
}

export function projection(live: KueueState, objects: KubeObject[]): Projection<KueueWork> {
  const state = stateWith(live, objects);
  const { records, cohorts } = state;
  const admission = admissionDriver(state);
  let byId: Map<string, TreeNode> | undefined;
  const nodeOf = (id: string): TreeNode | undefined =>
    (byId ??= new Map(cohorts.forest.roots.flatMap(subtreeOf).map((node) => [idOf(node), node]))).get(id);
  const queuesOf = (ids: string[]): KueueQueue[] =>
    ids.flatMap((id) => records.queue(id) ?? []).filter(({ kind }) => kind === 'ClusterQueue');
  const lines = new Map<string, Quota[]>();

  function linesOf(id: string): Quota[] {
    return remembered(lines, id, () => {
      const queue = records.queue(id);
      return queue ? quotaOf(state, queue, records.tally(id)) : [];
    });
  }

  function preemptorsOf(queue: KueueQueue, overuses: Overuse[], work: KueueWork[]): string[] {
    const node = nodeOf(queue.id);
    // Kueue does not see the work of a stopped queue.
    if (!node?.parent || queue.own.stop !== 'none' || work.length === 0) return [];
    const isFair = queue.fairSharing?.weightedShare !== undefined;
    const claims = ({ quotas, admits: { policies } }: KueueQueue): boolean =>
      policies.reclaim !== 'Never' &&
      quotas.some(
        ({ flavor, resource, nominal }) =>
          overuses.some((one) => one.flavor === flavor && one.resource === resource) &&
          (nominal > 0 || isFair || policies.borrowsUpTo !== undefined),
      );
    return cohorts
      .peers(queue)
      .filter(claims)
      .map(({ id }) => id);
  }

  function excessOf(queue: KueueQueue): Excess<KueueWork> {
    const overuses = linesOf(queue.id)
      .map((line) => ({
        flavor: line.flavor ?? '',
        resource: line.resource,
        amount: tidy(bookedOf(line) - (line.nominal ?? 0)),
      }))
      .filter(({ amount }) => amount > 0);
    const work = overuses.length > 0 ? workBeyond(records.workOf(queue.id), overuses) : [];
    return { queue: queue.id, work, by: preemptorsOf(queue, overuses, work) };
  }

  /** A cohort's bar has the use and the quota of all below it. */
  function linesOfCohort(node: TreeNode): Quota[] {
    const members = subtreeOf(node);
    return node.quotas.map(({ flavor, resource, borrowingLimit }) => {
      const isIt = (one: { flavor?: string | undefined; resource: string }): boolean =>
        one.flavor === flavor && one.resource === resource;
      const below = members.flatMap((member) => linesOf(idOf(member)).filter(isIt));
      const sum = (part: 'used' | 'reserved' | 'waiting'): number =>
        tidy(below.reduce((total, line) => total + (line[part] ?? 0), 0));
      const nominal = members.reduce((total, { quotas }) => total + (quotas.find(isIt)?.nominal ?? 0), 0);
      const limit = !node.parent ? nominal : borrowingLimit === undefined ? null : nominal + borrowingLimit;
      const [used, reserved, waiting] = [sum('used'), sum('reserved'), sum('waiting')];
      return { flavor, resource, nominal, limit, used, reserved, waiting, borrowed: null, lendable: null };
    });
  }

  return {
    faults: () => objects.flatMap((object) => faultsOf(state, object)),
    around(ids) {
      const nodes = ids.flatMap((id) => nodeOf(id) ?? nodeOf(records.queue(id)?.parent ?? '') ?? []);
      return [...new Set(nodes.map(rootOf))].flatMap(subtreeOf).map(idOf);
    },
    quotaOf(id) {
      const node = nodeOf(id);
      return node && !node.queueId ? linesOfCohort(node) : linesOf(id);
    },
    poolOf(id) {
      const queue = records.queue(id);
      return queue && admission.poolOf(queue);
    },
    requestOf: admission.requestOf,
    excessIn: (ids) => queuesOf(ids).map(excessOf),
    overdrawn(ids) {
      const ledgers = new Map<string, Ledger>();
      const ledgerOf = (flavor: string, resource: string): Ledger =>
        new Ledger(flavor, resource, (id) => {
          const line = linesOf(id).find((one) => one.flavor === flavor && one.resource === resource);
          if (!line) return 0;
          return Math.max(bookedOf(line), Math.min(line.nominal ?? 0, bookedOf(line) + (line.waiting ?? 0)));
        });
      return queuesOf(ids).flatMap(({ id }) =>
        linesOf(id).flatMap(({ flavor = '', resource, borrowed }) => {
          const node = nodeOf(id);
          if (!borrowed || !node) return [];
          const ledger = remembered(ledgers, `${flavor} ${resource}`, () => ledgerOf(flavor, resource));
          return { queue: id, flavor, resource, borrowed, loses: Math.min(borrowed, ledger.overdrawn(node)) };
        }),
      );
    },
    above(id) {
      const ids: string[] = [];
      for (let node = nodeOf(id)?.parent; node; node = node.parent) ids.push(idOf(node));
      return ids;
    },
    promises: () => promisesOf(state),
  };
}
