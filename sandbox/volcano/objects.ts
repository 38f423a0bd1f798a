import { apiVersionOf, type KubeObject, type ObjectMeta, type OwnerReference } from '@/lib/kube/types';
import type { Kind } from '../support/objects';
import {
  COMMANDS,
  JOB_KIND,
  type JobPolicy,
  POD_GROUP_KIND,
  QUEUE_ANNOTATION,
  QUEUE_KIND,
  type QueueSpec,
  SCHEDULER_NAME,
} from './kinds';

export function volcanoQueue(name: string, spec: QueueSpec = {}): object {
  return { ...QUEUE_KIND, metadata: { name }, spec };
}

export interface JobOptions {
  namespace: string;
  name: string;
  queue: string;
  replicas?: number;
  /** The size of the gang. All the replicas by default. */
  minAvailable?: number;
  /** Its pods state their resources as limits alone. */
  limitsOnly?: boolean;
  /** For each pod. */
  requests: Record<string, string>;
  nodeSelector?: Record<string, string>;
  podAnnotations?: Record<string, string>;
  policies?: JobPolicy[];
  maxRetry?: number;
  priorityClassName?: string;
  ttlSecondsAfterFinished?: number;
}

function podSpec(requests: Record<string, string>, limitsOnly?: boolean): object {
  const container = {
    name: 'main',
    image: 'busybox:1.37',
    command: ['sleep', '3600'],
    resources: { requests: limitsOnly ? undefined : requests, limits: requests },
  };
  return { restartPolicy: 'Never', terminationGracePeriodSeconds: 1, containers: [container] };
}

/** A pod that asks for Volcano without being part of a Volcano job. */
export function plainPod({ namespace, name, queue, requests, podAnnotations }: JobOptions): object {
  return {
    metadata: { namespace, name, annotations: { [QUEUE_ANNOTATION]: queue, ...podAnnotations } },
    spec: { schedulerName: SCHEDULER_NAME, ...podSpec(requests) },
  };
}

export function volcanoJob(
  options: JobOptions,
): Kind & { metadata: Pick<ObjectMeta, 'name' | 'namespace' | 'labels'>; spec: object } {
  const {
    namespace,
    name,
    replicas = 1,
    requests,
    nodeSelector,
    podAnnotations,
    limitsOnly,
    ...spec
  } = options;
  const template = {
    metadata: { annotations: podAnnotations },
    spec: { nodeSelector, ...podSpec(requests, limitsOnly) },
  };
  return {
    ...JOB_KIND,
    metadata: { namespace, name },
    spec: { minAvailable: replicas, ...spec, tasks: [{ name: 'worker', replicas, template }] },
  };
}

export function podGroup(metadata: object, spec: object): object {
  return { ...POD_GROUP_KIND, metadata, spec };
}

export function referenceTo(kind: 'Queue' | 'Job', { metadata: { name, uid } }: KubeObject): OwnerReference {
  return { ...(kind === 'Queue' ? QUEUE_KIND : JOB_KIND), name, uid, controller: true };
}

/** A Command as `vcctl` sends it. One for a job must lie in that job's namespace. */
export function command(namespace: string, action: string, target: OwnerReference): object {
  return {
    apiVersion: apiVersionOf(COMMANDS),
    kind: 'Command',
    metadata: {
      namespace,
      generateName: `${target.name}-${action.toLowerCase()}-`,
      ownerReferences: [target],
    },
    action,
    target,
  };
}
