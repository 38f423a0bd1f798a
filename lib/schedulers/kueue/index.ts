import { rightsOn } from '@/lib/kube/access';
import type { ResourceFamily } from '@/lib/kube/types';
import type { Driver, DriverContext, Feed, Scheduler } from '../scheduler';
import { trackingOwners } from '../shared/owners/tracker';
import { idFromKey } from '../shared/read';
import { SpecIndex } from '../shared/spec-index';
import { admissionDriver } from './admission/driver';
import { quotaEditor } from './edit';
import { fitDriver } from './fit';
import { MultiKueue } from './multikueue';
import { withOwnership } from './owners/read';
import { hasActed, refusalOf, rightsFor } from './plan/availability';
import { ClosePolicy } from './plan/close-policy';
import { closePolicyObjects } from './plan/close-policy-objects';
import { planDelete } from './plan/delete';
import { stopTraits } from './plan/stop-traits';
import { planSwitches } from './plan/switches';
import { familyOf, markUpkeep } from './plan/writes';
import { quotaOf } from './quota';
import { Cohorts } from './quota/cohorts';
import { quotaTrees } from './quota/trees';
import { AdmissionResources } from './read/admission-resources';
import { linksOfPod, linksOfWork } from './read/pod-links';
import { readQueue } from './read/queue';
import { workloadFeed } from './read/workload-feed';
import {
  CLUSTER_QUEUE_PREFIX,
  CLUSTER_QUEUES,
  COHORT_PREFIX,
  GROUP,
  LOCAL_QUEUE_PREFIX,
  LOCAL_QUEUES,
  WORKLOADS,
} from './resources';
import type { KueueState } from './state';
import { queueStatusOf } from './status';
import { changedBy, endedBy, leftByDrains, stands } from './status/attribution';
import { doctorDriver } from './status/doctor';
import { flowOf } from './status/flow';
import type { KueueQueue, KueueWork } from './types';
import { workDriver } from './work-driver';

function attach({
  schedulerState: base,
  writer,
  owners,
  client,
  signal,
  touchAll,
  touchQueue,
  userKeys,
}: DriverContext<KueueQueue, KueueWork>): Driver<KueueQueue, KueueWork> {
  const policy = new ClosePolicy(base, touchAll);
  const multiKueue = new MultiKueue(base, touchAll);
  const admissionResources = new AdmissionResources(touchAll);
  const schedulerState: KueueState = {
    ...base,
    cohorts: new Cohorts(base, touchAll, touchQueue),
    policyFault: () => policy.fault(),
    policyIsCurrent: () => policy.isCurrent(),
    multiKueue,
    admissionResources,
  };

  const specs = new SpecIndex();
  const queueFeed = (family: ResourceFamily, prefix: string): Feed => ({
    family,
    role: 'queues',
    namespaced: prefix === LOCAL_QUEUE_PREFIX,
    upsert: (object) => writer.putQueue(readQueue(object)),
    remove: (key) => writer.removeQueue(idFromKey(prefix, key)),
  });

  return {
    feeds: [
      specs.following(queueFeed(CLUSTER_QUEUES, CLUSTER_QUEUE_PREFIX), CLUSTER_QUEUE_PREFIX),
      queueFeed(LOCAL_QUEUES, LOCAL_QUEUE_PREFIX),
      workloadFeed(trackingOwners(owners, multiKueue.remembering(writer), withOwnership), userKeys),
      ...multiKueue.feeds,
      specs.following(schedulerState.cohorts.feed, COHORT_PREFIX, touchAll),
      ...policy.feeds,
      ...admissionResources.feeds,
    ],
    release: () => schedulerState.feed(LOCAL_QUEUES).resource?.version,
    familyOf,
    readQueue,
    queueStatus: (queue) => queueStatusOf(schedulerState, queue),
    flow: (queue) => flowOf(schedulerState, queue),
    quota: {
      ofQueue: (queue, tally) => quotaOf(schedulerState, queue, tally),
      trees: (resource, counted) => quotaTrees(schedulerState, resource, counted),
      cohorts: schedulerState.cohorts,
    },
    editor: quotaEditor(schedulerState, specs),
    admission: admissionDriver(schedulerState),
    actions: {
      refusal: (queue, action) => refusalOf(schedulerState, queue, action),
      rights: rightsFor,
      plan: (queue, intent) =>
        (intent.action === 'delete' ? planDelete : planSwitches)(schedulerState, queue, intent),
      hasActed: (queue, action, target) => hasActed(schedulerState, queue, action, target),
      upkeep: (changed) => markUpkeep(schedulerState, changed),
    },
    attribution: {
      stands: (queue, record) => stands(schedulerState, queue, record),
      endedBy: (queue, record) => endedBy(schedulerState, queue, record),
      changedBy: (queue, before) => changedBy(schedulerState, queue, before),
    },
    pods: {
      suspendedByDrain: (queue) => leftByDrains(schedulerState, queue).work,
      linksOfPod,
      linksOfWork,
    },
    doctor: doctorDriver(schedulerState),
    fit: fitDriver(schedulerState, client),
    work: workDriver(schedulerState, client, signal),
    dispatcher: multiKueue,
  };
}

export const kueue: Scheduler<KueueQueue, KueueWork> = {
  name: 'kueue',
  title: 'Kueue',
  idForms: { [CLUSTER_QUEUE_PREFIX]: { namespaced: false }, [LOCAL_QUEUE_PREFIX]: { namespaced: true } },
  writes: {
    inCluster: rightsOn(CLUSTER_QUEUES, 'patch', 'delete', 'create'),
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
