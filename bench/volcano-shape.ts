import { volcanoCrds } from '@/sandbox/volcano/crds';
import {
  COMMANDS,
  JOB_KIND,
  JOBS,
  POD_GROUP_KIND,
  POD_GROUPS,
  QUEUE_KIND,
  QUEUES,
} from '@/sandbox/volcano/kinds';
import { CURRENT_RELEASE } from '@/sandbox/volcano/releases';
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

const DEPARTMENTS = 10;
// More than its queues deserve at the largest load, or Volcano would refuse to raise any of them.
const DEPARTMENT_GPUS = 20_000;
const MANAGED_FIELDS = managedFields('vc-controller-manager', JOB_KIND.apiVersion);

function openQueue(name: string, gpus: number, parent?: string, second: number = 0): Stored {
  const spec = { parent, weight: 1, reclaimable: true, deserved: { 'nvidia.com/gpu': `${gpus}` } };
  return [
    QUEUES,
    {
      ...QUEUE_KIND,
      metadata: metadata('Queue', name, second),
      spec,
      status: { state: 'Open', allocated: REQUESTS },
    },
  ];
}

/** A workload is a job with its PodGroup, so there are two objects to each. */
export const volcanoShape: Shape = {
  name: 'volcano',
  crds: volcanoCrds(CURRENT_RELEASE),
  resources: [QUEUES, POD_GROUPS, JOBS],
  changing: POD_GROUPS,
  shared: [
    openQueue('root', DEPARTMENTS * DEPARTMENT_GPUS),
    ...Array.from({ length: DEPARTMENTS }, (_, index) =>
      openQueue(`department-${index}`, DEPARTMENT_GPUS, 'root'),
    ),
  ],
  queueObjects: (queue) => [openQueue(queueName(queue), 10, `department-${queue % DEPARTMENTS}`, queue)],
  workObjects(queue, index) {
    const [name, namespace] = [workName(queue, index), namespaceOf(queue)];
    const phase = index < ADMITTED_PER_QUEUE ? 'Running' : 'Pending';
    const job = {
      ...JOB_KIND,
      metadata: metadata('Job', name, arrivalOf(queue, index), { namespace, managedFields: MANAGED_FIELDS }),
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
      metadata: metadata('PodGroup', name, arrivalOf(queue, index), {
        namespace,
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
  quotaField: 'deserved',
  stopAction: 'close',
  bareStop: (kube, queue) =>
    kube.create(COMMANDS, {
      apiVersion: `${COMMANDS.group}/${COMMANDS.version}`,
      kind: 'Command',
      metadata: { generateName: 'close-', namespace: 'default' },
      action: 'CloseQueue',
      target: { ...QUEUE_KIND, name: queueName(queue), uid: uidOf('Queue', queueName(queue)) },
    }),
};
