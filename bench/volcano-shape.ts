import { volcanoCrds } from '@/sandbox/volcano/crds';
import { JOB_KIND, JOBS, POD_GROUP_KIND, POD_GROUPS, QUEUE_KIND, QUEUES } from '@/sandbox/volcano/kinds';
import { CURRENT_RELEASE } from '@/sandbox/volcano/releases';
import {
  ADMITTED_PER_QUEUE,
  CREATED_AT,
  managedFields,
  metadata,
  namespaceOf,
  podTemplate,
  queueName,
  REQUESTS,
  type Shape,
  type Stored,
  workName,
} from './shapes';

const DEPARTMENTS = 10;

function openQueue(name: string, parent?: string): Stored {
  const spec = { parent, weight: 1, reclaimable: true, deserved: { 'nvidia.com/gpu': '10' } };
  return [
    QUEUES,
    { ...QUEUE_KIND, metadata: metadata(name), spec, status: { state: 'Open', allocated: REQUESTS } },
  ];
}

/** A workload is a job with its PodGroup, so there are two objects to each. */
export const volcanoShape: Shape = {
  name: 'volcano',
  crds: volcanoCrds(CURRENT_RELEASE),
  resources: [QUEUES, POD_GROUPS, JOBS],
  changing: POD_GROUPS,
  shared: [
    openQueue('root'),
    ...Array.from({ length: DEPARTMENTS }, (_, index) => openQueue(`department-${index}`, 'root')),
  ],
  queueObjects: (queue) => [openQueue(queueName(queue), `department-${queue % DEPARTMENTS}`)],
  workObjects(queue, index) {
    const [name, namespace] = [workName(queue, index), namespaceOf(queue)];
    const phase = index < ADMITTED_PER_QUEUE ? 'Running' : 'Pending';
    const fields = managedFields('vc-controller-manager').map((entry) => ({
      ...entry,
      apiVersion: JOB_KIND.apiVersion,
    }));
    const job = {
      ...JOB_KIND,
      metadata: metadata(name, namespace, { managedFields: fields }),
      spec: {
        queue: queueName(queue),
        minAvailable: 1,
        maxRetry: 3,
        tasks: [{ name: 'worker', replicas: 1, template: podTemplate(name) }],
      },
      status: { state: { phase, lastTransitionTime: CREATED_AT } },
    };
    const group = {
      ...POD_GROUP_KIND,
      metadata: metadata(name, namespace, {
        ownerReferences: [{ ...JOB_KIND, name, uid: job.metadata.uid, controller: true }],
      }),
      spec: { queue: queueName(queue), minMember: 1, minResources: REQUESTS },
      status: { phase },
    };
    return [
      [JOBS, job],
      [POD_GROUPS, group],
    ];
  },
  queueId: (queue) => `volcano:${queueName(queue)}`,
  widestQueueId: 'volcano:department-0',
  change: (queue, index, back) => ({
    address: { namespace: namespaceOf(queue), name: workName(queue, index) },
    patch: { status: { phase: back ? 'Pending' : 'Inqueue' } },
  }),
  movesTo: 'admitted',
};
