import type { Resource, ResourceFamily } from '@/lib/kube/types';

function only(group: string, version: string, plural: string): Resource & ResourceFamily {
  return { group, version, versions: [version], plural };
}

export const QUEUES = only('scheduling.volcano.sh', 'v1beta1', 'queues');
export const NAMESPACE_QUEUES = only('scheduling.volcano.sh', 'v1beta1', 'namespacequeues');
export const POD_GROUPS = only('scheduling.volcano.sh', 'v1beta1', 'podgroups');
export const JOBS = only('batch.volcano.sh', 'v1alpha1', 'jobs');
export const COMMANDS = only('bus.volcano.sh', 'v1alpha1', 'commands');
export const PRIORITY_CLASSES = only('scheduling.k8s.io', 'v1', 'priorityclasses');
export const CONFIG_MAPS = only('', 'v1', 'configmaps');

export const QUEUE_PREFIX = 'volcano';
export const NAMESPACE_QUEUE_PREFIX = 'namespacequeue';
export const ROOT_QUEUE = 'root';
export const DEFAULT_QUEUE = 'default';
export const CLOSED_BY_PARENT = 'volcano.sh/closed-by-parent';
/** The field manager under which Volcano applies a queue's state, from 1.11. */
export const STATE_MANAGER = 'queue-controller';
