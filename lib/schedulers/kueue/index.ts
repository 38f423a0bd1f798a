import { rightsOn } from '@/lib/kube/access';
import type { ResourceFamily } from '@/lib/kube/types';
import type { Driver, DriverContext, Feed, Scheduler } from '../scheduler';
import { trackingOwners } from '../shared/owners/tracker';
import { idFromKey } from '../shared/read';
import { changedBy, endedBy, leftByDrains, stands } from './attribution';
import { hasActed, refusalOf, rightsFor } from './availability';
import { checkUpDriver } from './check-up';
import { ClosePolicy } from './close-policy';
import { closePolicyObjects } from './close-policy-objects';
import { Cohorts } from './cohorts';
import { flowOf } from './flow';
import { MultiKueue } from './multikueue';
import { withOwnership } from './owners/read';
import { planDelete } from './plan-delete';
import { planSwitches } from './plan-switches';
import { linksOfPod, linksOfWork } from './pod-links';
import { quotaOf } from './quota';
import { quotaTrees } from './quota-trees';
import { readQueue } from './read-queue';
import {
  CLUSTER_QUEUE_PREFIX,
  CLUSTER_QUEUES,
  GROUP,
  LOCAL_QUEUE_PREFIX,
  LOCAL_QUEUES,
  WORKLOADS,
} from './resources';
import { standingOf } from './standing';
import { Surroundings } from './surroundings';
import { stopTraits } from './stop-traits';
import type { KueueQueue, KueueWork, KueueWorld } from './types';
import { workDriver } from './work-driver';
import { workloadFeed } from './workload-feed';
import { familyOf, markUpkeep } from './writes';

function attach({
  world: base,
  writer,
  owners,
  client,
  signal,
  touchAll,
  touchQueue,
}: DriverContext<KueueQueue, KueueWork>): Driver<KueueQueue, KueueWork> {
  const policy = new ClosePolicy(base, touchAll);
  const multiKueue = new MultiKueue(base, touchAll);
  const surroundings = new Surroundings(touchAll);
  const world: KueueWorld = {
    ...base,
    cohorts: new Cohorts(base, touchAll, touchQueue),
    policyFault: () => policy.fault(),
    policyIsCurrent: () => policy.isCurrent(),
    multiKueue,
    surroundings,
  };

  const queueFeed = (family: ResourceFamily, prefix: string): Feed => ({
    family,
    role: 'queues',
    namespaced: prefix === LOCAL_QUEUE_PREFIX,
    upsert: (object) => writer.putQueue(readQueue(object)),
    remove: (key) => writer.removeQueue(idFromKey(prefix, key)),
  });

  return {
    feeds: [
      queueFeed(CLUSTER_QUEUES, CLUSTER_QUEUE_PREFIX),
      queueFeed(LOCAL_QUEUES, LOCAL_QUEUE_PREFIX),
      workloadFeed(trackingOwners(owners, multiKueue.remembering(writer), withOwnership)),
      ...multiKueue.feeds,
      world.cohorts.feed,
      ...policy.feeds,
      ...surroundings.feeds,
    ],
    release: () => world.feed(LOCAL_QUEUES).resource?.version,
    familyOf,
    readQueue,
    standing: (queue) => standingOf(world, queue),
    flow: (queue) => flowOf(world, queue),
    quota: (queue, tally) => quotaOf(world, queue, tally),
    quotaTrees: (resource, counted) => quotaTrees(world, resource, counted),
    refusal: (queue, action) => refusalOf(world, queue, action),
    rights: rightsFor,
    plan: (queue, intent) => (intent.action === 'delete' ? planDelete : planSwitches)(world, queue, intent),
    hasActed: (queue, action, target) => hasActed(world, queue, action, target),
    stands: (queue, record) => stands(world, queue, record),
    checkUp: checkUpDriver(world),
    endedBy: (queue, record) => endedBy(world, queue, record),
    changedBy: (queue, before) => changedBy(world, queue, before),
    suspendedByDrain: (queue) => leftByDrains(world, queue).work,
    work: workDriver(world, client, signal),
    dispatcher: multiKueue,
    cohorts: world.cohorts,
    linksOfPod,
    linksOfWork,
    upkeep: () => markUpkeep(world),
  };
}

export const kueue: Scheduler<KueueQueue, KueueWork> = {
  name: 'kueue',
  title: 'Kueue',
  idForms: { [CLUSTER_QUEUE_PREFIX]: { namespaced: false }, [LOCAL_QUEUE_PREFIX]: { namespaced: true } },
  writes: {
    inCluster: rightsOn(CLUSTER_QUEUES, 'patch', 'delete'),
    inNamespace: [
      ...rightsOn(LOCAL_QUEUES, 'patch', 'delete'),
      ...rightsOn(WORKLOADS, 'patch', 'delete'),
      ...rightsOn({ group: 'batch', plural: 'jobs' }, 'patch', 'delete'),
    ],
  },
  stopTraits,
  attach,
  addOns: async (served) =>
    closePolicyObjects((await served(LOCAL_QUEUES)) ?? { group: GROUP, version: 'v1beta2' }),
};
