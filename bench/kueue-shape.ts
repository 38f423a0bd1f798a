import type { Resource } from '@/lib/kube/types';
import { kueueCrds } from '@/sandbox/kueue/crds';
import { KUEUE, type Manifest } from '@/sandbox/kueue/objects';
import {
  ADMITTED_PER_QUEUE,
  arrivalOf,
  CREATED_AT,
  managedFields,
  metadata,
  namespaceOf,
  podTemplate,
  queueName,
  REQUESTS,
  type Shape,
  type Stored,
  uidOf,
  workName,
} from './shapes';

const QUOTA = { a100: { cpu: 80, memory: '640Gi', 'nvidia.com/gpu': 10 } };
const MANAGED_FIELDS = managedFields('kueue', KUEUE.apiVersion);

function condition(type: string, status: string, reason: string, message: string): object {
  return { type, status, reason, message, lastTransitionTime: CREATED_AT, observedGeneration: 1 };
}

function active(resource: Resource, manifest: Manifest, queue: number): Stored {
  const status = { conditions: [condition('Active', 'True', 'Ready', 'Can admit new workloads')] };
  const { name, namespace } = manifest.metadata;
  return [resource, { ...manifest, metadata: metadata(resource.plural, name, queue, { namespace }), status }];
}

function workloadStatus(queue: number, admitted: boolean): object {
  if (!admitted) {
    const message =
      "couldn't assign flavors to pod set main: insufficient unused quota for nvidia.com/gpu in flavor a100, 1 more needed";
    return {
      conditions: [condition('QuotaReserved', 'False', 'Pending', message)],
      resourceRequests: [{ name: 'main', resources: REQUESTS }],
    };
  }
  const flavors = Object.fromEntries(Object.keys(REQUESTS).map((resource) => [resource, 'a100']));
  return {
    conditions: ['QuotaReserved', 'Admitted'].map((type) =>
      condition(type, 'True', type, 'The workload is admitted'),
    ),
    admission: {
      clusterQueue: queueName(queue),
      podSetAssignments: [{ name: 'main', count: 1, flavors, resourceUsage: REQUESTS }],
    },
  };
}

export const kueueShape: Shape = {
  name: 'kueue',
  crds: kueueCrds(KUEUE),
  resources: [KUEUE.clusterQueues, KUEUE.localQueues, KUEUE.workloads],
  changing: KUEUE.workloads,
  shared: [[KUEUE.flavors, { ...KUEUE.flavor('a100'), metadata: metadata('ResourceFlavor', 'a100', 0) }]],
  queueObjects: (queue) => [
    active(
      KUEUE.clusterQueues,
      KUEUE.clusterQueue(queueName(queue), { quota: QUOTA, cohort: `cohort-${Math.floor(queue / 100)}` }),
      queue,
    ),
    active(
      KUEUE.localQueues,
      KUEUE.localQueue(namespaceOf(queue), queueName(queue), queueName(queue)),
      queue,
    ),
  ],
  workObjects(queue, index) {
    const name = workName(queue, index);
    const owner = { apiVersion: 'batch/v1', kind: 'Job', name, uid: uidOf('Job', name), controller: true };
    const labels = { 'kueue.x-k8s.io/job-uid': owner.uid };
    const workload = {
      apiVersion: KUEUE.apiVersion,
      kind: 'Workload',
      metadata: metadata('Workload', `job-${name}`, arrivalOf(queue, index), {
        namespace: namespaceOf(queue),
        labels,
        ownerReferences: [owner],
        managedFields: MANAGED_FIELDS,
      }),
      spec: {
        queueName: queueName(queue),
        active: true,
        priority: index % 3,
        podSets: [{ name: 'main', count: 1, template: podTemplate(name) }],
      },
      status: workloadStatus(queue, index < ADMITTED_PER_QUEUE),
    };
    return [[KUEUE.workloads, workload]];
  },
  queueId: (queue) => `clusterqueue:${queueName(queue)}`,
  widestQueueId: `clusterqueue:${queueName(0)}`,
  change: (queue, index, back) => ({
    address: { namespace: namespaceOf(queue), name: `job-${workName(queue, index)}` },
    patch: { spec: { active: back } },
  }),
  movesTo: 'suspended',
  quotaField: 'nominal',
  stopAction: 'hold',
  bareStop: (kube, queue) =>
    kube.patch(KUEUE.clusterQueues, { name: queueName(queue) }, { spec: { stopPolicy: 'Hold' } }),
};
