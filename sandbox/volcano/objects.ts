import { apiVersionOf, type KubeObject, type ObjectMeta, type OwnerReference } from '@/lib/kube/types';
import type { Kind } from '../support/objects';
import { COMMANDS, JOB_KIND, type JobPolicy, POD_GROUP_KIND, QUEUE_KIND, type QueueSpec } from './kinds';

export function volcanoQueue(name: string, spec: QueueSpec = {}): object {
  return { ...QUEUE_KIND, metadata: { name }, spec };
}

export interface JobOptions {
  namespace: string;
  name: string;
  queue: string;
  /** The size of the gang. */
  replicas?: number;
  /** For each pod. */
  requests: Record<string, string>;
  nodeSelector?: Record<string, string>;
  podAnnotations?: Record<string, string>;
  policies?: JobPolicy[];
  priorityClassName?: string;
  ttlSecondsAfterFinished?: number;
}

export function volcanoJob(
  options: JobOptions,
): Kind & { metadata: Pick<ObjectMeta, 'name' | 'namespace' | 'labels'>; spec: object } {
  const { namespace, name, replicas = 1, requests, nodeSelector, podAnnotations, ...spec } = options;
  const container = {
    name: 'main',
    image: 'busybox:1.37',
    command: ['sleep', '3600'],
    resources: { requests, limits: requests },
  };
  const template = {
    metadata: { annotations: podAnnotations },
    spec: { nodeSelector, restartPolicy: 'Never', terminationGracePeriodSeconds: 1, containers: [container] },
  };
  return {
    ...JOB_KIND,
    metadata: { namespace, name },
    spec: { ...spec, minAvailable: replicas, tasks: [{ name: 'worker', replicas, template }] },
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
