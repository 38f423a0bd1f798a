// The live cluster, as the model takes it.

import type { Pool, Request } from '@/lib/forecast/admission';
import { interner, remembered } from '@/lib/model/common/intern';
import type { AdmissionDriver } from '@/lib/schedulers/scheduler';
import { onceForAlike } from '../explain/dead-ends';
import { selectsNamespace } from '../explain/pending-order';
import { attemptFor, hasAllFigures } from '../explain/why-quota';
import { type Forest, rootOf, subtreeOf, type TreeNode } from '../quota/cohort-tree';
import type { KueueState } from '../state';
import type { KueueQueue, KueueWork } from '../types';
import { clusterQueueSetup, localQueueSetup } from './queue-setup';
import { FAIR_STRATEGIES, type KueueNeeds, type KueueSetup } from './setup';

function faultOf({ name, active, deletingSince }: KueueQueue): string | undefined {
  if (deletingSince) return `${name} is being deleted.`;
  return active?.is === false && active.reason !== 'Stopped'
    ? `${name} is inactive (${active.reason}).`
    : undefined;
}

function poolUnder(schedulerState: KueueState, root: TreeNode): Pool<KueueSetup> | undefined {
  const { records, cohorts, admissionResources } = schedulerState;
  const nodes = subtreeOf(root);
  const queues = nodes.flatMap(({ queueId }) => records.queue(queueId ?? '') ?? []);
  if (queues.some(({ admits }) => admits.byVariants)) return undefined;
  const localQueues = queues.flatMap((queue) =>
    records
      .children(queue.id)
      .map((local) =>
        localQueueSetup(local, queue, selectsNamespace(schedulerState, queue, local.namespace ?? '')),
      ),
  );
  const flavors = new Set(queues.flatMap(({ quotas }) => quotas.map(({ flavor }) => flavor)));
  // Kueue's configuration cannot be read, but it reports a share only while fair sharing is on.
  const isFair = queues.some(({ fairSharing }) => fairSharing?.weightedShare !== undefined);
  return {
    key: root.queueId ?? `cohort:${root.name}`,
    queues: localQueues.map(({ id }) => id),
    setup: {
      clusterQueues: queues.map((queue) =>
        clusterQueueSetup(
          queue,
          root.cyclic ? `The cohorts above ${queue.name} form a cycle.` : faultOf(queue),
        ),
      ),
      localQueues,
      cohorts: nodes
        .filter(({ queueId }) => !queueId)
        .map(({ name, parent, quotas }) => ({
          name,
          parent: parent?.name,
          quotas,
          weight: cohorts.fairSharingOf(name)?.weight ?? 1,
        })),
      flavors: [...admissionResources.flavors].filter(([name]) => flavors.has(name)),
      fairSharing: isFair ? FAIR_STRATEGIES : undefined,
      excludedPrefixes: [],
      ignoresUndeclared: false,
    },
  };
}

export function admissionDriver(schedulerState: KueueState): AdmissionDriver<KueueQueue, KueueWork> {
  const { records, cohorts, admissionResources } = schedulerState;
  const shareNeeds = interner<KueueNeeds>();
  // A queue's record changes with its status, which is no part of a setup.
  const sharePool = interner<Pool<KueueSetup> | undefined>();
  let seen: { forest: Forest; revision: number; pools: Map<TreeNode, Pool | undefined> } | undefined;
  let alike: { revision: number; needsOf: (work: KueueWork) => KueueNeeds } | undefined;

  function needsOf(work: KueueWork): KueueNeeds | undefined {
    // The record of work that holds quota does not keep its pod sets.
    if (!work.facts?.podSets.length) return undefined;
    const revision = records.revision.anything;
    if (alike?.revision !== revision) {
      const read = (one: KueueWork): KueueNeeds =>
        shareNeeds({ podSets: one.facts?.podSets ?? [], findings: attemptFor(schedulerState, one) });
      alike = { revision, needsOf: onceForAlike(read) };
    }
    return alike.needsOf(work);
  }

  return {
    poolOf(queue) {
      const grantor = queue.kind === 'ClusterQueue' ? queue : records.queue(queue.parent ?? '');
      if (!grantor || grantor.admits.byUsage || !hasAllFigures(schedulerState, grantor)) return undefined;
      const { forest } = cohorts;
      const revision = admissionResources.revision + cohorts.weightRevision;
      if (seen?.forest !== forest || seen.revision !== revision)
        seen = { forest, revision, pools: new Map() };
      const node = forest.byQueueId.get(grantor.id);
      const root = node && rootOf(node);
      return root && remembered(seen.pools, root, () => sharePool(poolUnder(schedulerState, root)));
    },
    requestOf(work): Request<KueueNeeds> {
      const { queue, heldIn, priority, requests } = work;
      const hasMoved = heldIn !== undefined && heldIn !== records.queue(queue)?.parent;
      const notBefore = work.facts?.requeueAt ? Date.parse(work.facts.requeueAt) / 1000 : undefined;
      return { queue: hasMoved ? heldIn : queue, priority, requests, needs: needsOf(work), notBefore };
    },
  };
}
