import { unless } from '@/lib/kube/errors';
import { type KubeObject, PODS, type Resource } from '@/lib/kube/types';
import { type Deployment, type Job, JOBS, type Pod, podRequests } from '../../kubernetes/types';
import type { JobSet } from '../../operators/job-set';
import { KINDS } from '../../owners/kinds';
import { hashOf } from '../../support/objects';
import { Refusal, type Webhook } from '../../support/webhooks';
import { MANAGED, ROLE_ANNOTATION, SUSPENDED_BY_PARENT } from '../labels';
import { managerOf } from '../multikueue/dispatch';
import { type LocalQueue, PRIORITY_LABEL, QUEUE_LABEL } from '../types';
import { ADMISSION_GATE, isSuspended } from './pods';
import { isStopped, type World } from './world';

const DEFAULT_QUEUE = 'default';
const ROLE_HASH_LENGTH = 8;

/** Labels a job that names no queue with its namespace's default one. Resolves to whether it has a queue now. */
async function enterQueue({ kube, api }: World, { metadata }: KubeObject): Promise<boolean> {
  if (metadata.labels?.[QUEUE_LABEL]) return true;
  // It is the JobSet that is queued.
  if (metadata.ownerReferences?.some(({ kind }) => kind === 'JobSet')) return false;
  const address = { name: DEFAULT_QUEUE, namespace: metadata.namespace };
  const fallback = await unless(kube.get<LocalQueue>(api.localQueues, address), 'notFound');
  // While the default queue is stopped, an unlabelled job runs outside Kueue.
  if (!fallback || isStopped(fallback)) return false;
  metadata.labels = { ...metadata.labels, [QUEUE_LABEL]: DEFAULT_QUEUE };
  return true;
}

function mutating<T>(
  resource: Resource,
  review: Webhook<T>['review'],
  rest?: Partial<Webhook<T>>,
): Webhook<T> {
  const name = `m${resource.plural.slice(0, -1)}.kb.io`;
  return { name, type: 'Mutating', resource, operations: ['CREATE'], review, ...rest };
}

/** Refuses to move a job that runs, and guards its priority class. */
function pinLabels<T extends KubeObject>(
  world: World,
  resource: Resource,
  runs: (job: T) => boolean,
  label?: string,
): Webhook<T> {
  const refusal = (key: string, value = '', why = 'field is immutable'): Refusal =>
    new Refusal(`metadata.labels[${key}]: Invalid value: "${value}": ${why}`);
  return {
    name: `v${resource.plural.slice(0, -1)}.kb.io`,
    type: 'Validating',
    resource,
    operations: ['UPDATE'],
    label,
    review({ object, old }) {
      const [before = {}, after = {}] = [old?.metadata.labels, object.metadata.labels];
      if (runs(object) && before[QUEUE_LABEL] !== after[QUEUE_LABEL])
        throw refusal(QUEUE_LABEL, after[QUEUE_LABEL]);
      const [was, is] = [before[PRIORITY_LABEL], after[PRIORITY_LABEL]];
      if (was === is) return;
      if (world.isOldRelease) {
        if (runs(object)) throw refusal(PRIORITY_LABEL, is);
      } else if (!is) {
        throw refusal(PRIORITY_LABEL, is, 'WorkloadPriorityClass cannot be removed from a workload');
      } else if (!was && runs(object)) {
        throw refusal(
          PRIORITY_LABEL,
          is,
          'WorkloadPriorityClass cannot be added to a non-suspended workload',
        );
      }
    },
  };
}

/** A Job's pods are admitted through their Job. A Deployment's are gated one by one, and get no finalizer. */
function gatePod({ metadata, spec }: Pod): void {
  const isReplica = metadata.annotations?.[SUSPENDED_BY_PARENT];
  if (metadata.ownerReferences?.some(({ kind }) => kind === 'Job')) return;
  const role = hashOf(JSON.stringify([podRequests(spec), spec.nodeSelector]), ROLE_HASH_LENGTH);
  metadata.labels = { ...metadata.labels, [MANAGED]: 'true' };
  metadata.annotations = { ...metadata.annotations, [ROLE_ANNOTATION]: role };
  if (!isReplica) metadata.finalizers = [...(metadata.finalizers ?? []), MANAGED];
  spec.schedulingGates = [...(spec.schedulingGates ?? []), ADMISSION_GATE];
}

/** A change of queue or class thus changes the template, which replaces the pods. */
function labelTemplate({ metadata: { labels = {} }, spec: { template } }: Deployment): void {
  const copied = Object.entries(labels).filter(([key]) => key === QUEUE_LABEL || key === PRIORITY_LABEL);
  template.metadata = {
    labels: { ...template.metadata?.labels, ...Object.fromEntries(copied), [MANAGED]: 'true' },
    annotations: { ...template.metadata?.annotations, [SUSPENDED_BY_PARENT]: 'deployment' },
  };
}

/** The hooks of each kind of job. Those of Pods and Deployments see only what names a queue. */
export function jobWebhooks(world: World): Webhook<never>[] {
  const [deployments, jobSets] = [KINDS.Deployment.resource, KINDS.JobSet.resource];
  const isUnsuspended = ({ spec }: Job | JobSet): boolean => !spec.suspend;
  return [
    mutating<Job>(JOBS, async ({ object }) => {
      if (!(await enterQueue(world, object))) return;
      object.spec.suspend = true;
      object.spec.managedBy ??= managerOf(world, object.metadata);
    }),
    pinLabels<Job>(world, JOBS, isUnsuspended),
    mutating<JobSet>(jobSets, async ({ object }) => {
      if (await enterQueue(world, object)) object.spec.suspend = true;
    }),
    pinLabels<JobSet>(world, jobSets, isUnsuspended),
    mutating<Pod>(PODS, ({ object }) => gatePod(object), { label: QUEUE_LABEL }),
    pinLabels<Pod>(world, PODS, (pod) => !isSuspended(pod), QUEUE_LABEL),
    mutating<Deployment>(deployments, ({ object }) => labelTemplate(object), {
      label: QUEUE_LABEL,
      operations: ['CREATE', 'UPDATE'],
    }),
    pinLabels<Deployment>(
      world,
      deployments,
      ({ metadata, status }) => !!status?.readyReplicas || !metadata.labels?.[QUEUE_LABEL],
      QUEUE_LABEL,
    ),
  ];
}
