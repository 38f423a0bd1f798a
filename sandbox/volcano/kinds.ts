import { apiVersionOf, type KubeObject, type Resource } from '@/lib/kube/types';
import type { Condition, PodTemplate } from '../kubernetes/types';

export const QUEUES: Resource = { group: 'scheduling.volcano.sh', version: 'v1beta1', plural: 'queues' };
export const NAMESPACE_QUEUES: Resource = { ...QUEUES, plural: 'namespacequeues' };
export const POD_GROUPS: Resource = {
  group: 'scheduling.volcano.sh',
  version: 'v1beta1',
  plural: 'podgroups',
};
export const JOBS: Resource = { group: 'batch.volcano.sh', version: 'v1alpha1', plural: 'jobs' };
export const COMMANDS: Resource = { group: 'bus.volcano.sh', version: 'v1alpha1', plural: 'commands' };

export const QUEUE_KIND = { apiVersion: apiVersionOf(QUEUES), kind: 'Queue' };
export const POD_GROUP_KIND = { apiVersion: apiVersionOf(POD_GROUPS), kind: 'PodGroup' };
export const JOB_KIND = { apiVersion: apiVersionOf(JOBS), kind: 'Job' };

export const DOMAIN = 'volcano.sh';
export const QUEUE_ANNOTATION = 'scheduling.volcano.sh/queue-name';
export const SCHEDULER_NAME = 'volcano';
export const JOB_NAME_LABEL = 'volcano.sh/job-name';
export const GROUP_ANNOTATION = 'scheduling.k8s.io/group-name';
export const TASK_ANNOTATION = 'volcano.sh/task-spec';
export const JOB_VERSION_ANNOTATION = 'volcano.sh/job-version';

export type ResourceList = Record<string, string>;

export interface QueueSpec {
  weight?: number;
  reclaimable?: boolean;
  parent?: string;
  priority?: number;
  capability?: ResourceList;
  deserved?: ResourceList;
  guarantee?: { resource?: ResourceList };
}

export type QueueState = 'Open' | 'Closing' | 'Closed' | 'Unknown';

export interface QueueStatus {
  state?: QueueState;
  pending?: number;
  inqueue?: number;
  running?: number;
  unknown?: number;
  allocated?: ResourceList;
}

export type Queue = KubeObject<QueueSpec, QueueStatus>;

export type GroupPhase = 'Pending' | 'Inqueue' | 'Running' | 'Unknown' | 'Completed';

export interface GroupStatus {
  phase?: GroupPhase;
  conditions?: Condition[];
  running?: number;
  succeeded?: number;
  failed?: number;
}

export type PodGroup = KubeObject<
  { queue?: string; minMember?: number; minResources?: ResourceList; priorityClassName?: string },
  GroupStatus
>;

export type Node = KubeObject<{ unschedulable?: boolean }, { allocatable?: ResourceList }>;

export interface JobPolicy {
  event?: string;
  events?: string[];
  action?: string;
}

export interface JobTask {
  name?: string;
  replicas?: number;
  policies?: JobPolicy[];
  template?: Partial<PodTemplate>;
}

export type JobPhase =
  | 'Pending'
  | 'Running'
  | 'Restarting'
  | 'Aborting'
  | 'Aborted'
  | 'Completing'
  | 'Completed'
  | 'Terminating'
  | 'Terminated'
  | 'Failed';

export interface JobStatus {
  state?: { phase?: JobPhase; lastTransitionTime?: string };
  conditions?: { status: JobPhase; lastTransitionTime?: string }[];
  minAvailable?: number;
  pending?: number;
  running?: number;
  succeeded?: number;
  failed?: number;
  terminating?: number;
  retryCount?: number;
  version?: number;
}

export interface JobSpec {
  queue?: string;
  schedulerName?: string;
  minAvailable?: number;
  maxRetry?: number;
  priorityClassName?: string;
  ttlSecondsAfterFinished?: number;
  policies?: JobPolicy[];
  tasks?: JobTask[];
}

export type VolcanoJob = KubeObject<JobSpec, JobStatus>;

export type Command = KubeObject & {
  action?: string;
  target?: { apiVersion: string; kind: string; name: string };
};
