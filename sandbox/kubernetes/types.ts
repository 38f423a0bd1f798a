import { podRequests as requestsOfTemplate, podTemplate } from '@/lib/kube/pod-requests';
import type { KubeObject, Resource } from '@/lib/kube/types';
import type { Amounts } from '@/lib/model/common/quantity';

export const JOBS: Resource = { group: 'batch', version: 'v1', plural: 'jobs' };
export const NODES: Resource = { group: '', version: 'v1', plural: 'nodes' };
export const JOB_KIND = { apiVersion: 'batch/v1', kind: 'Job' };
export const POD_KIND = { apiVersion: 'v1', kind: 'Pod' };

export type Quantities = Record<string, string | number>;

export interface Container {
  name: string;
  image?: string;
  resources?: { requests?: Quantities; limits?: Quantities };
}

export interface PodSpec {
  containers: Container[];
  restartPolicy?: string;
  nodeName?: string;
  nodeSelector?: Record<string, string> | null;
  schedulerName?: string;
  schedulingGates?: { name: string }[];
  priorityClassName?: string;
}

export interface PodTemplate {
  metadata?: { labels?: Record<string, string>; annotations?: Record<string, string> };
  spec: PodSpec;
}

export interface Pod extends KubeObject {
  spec: PodSpec;
  status?: { phase?: string; startTime?: string };
}

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: string;
  observedGeneration?: number;
}

export interface JobStatus {
  active?: number;
  ready?: number;
  terminating?: number;
  succeeded?: number;
  failed?: number;
  startTime?: string | null;
  completionTime?: string;
  conditions?: Condition[];
}

export interface Job extends KubeObject {
  spec: {
    suspend?: boolean;
    parallelism?: number;
    completions?: number;
    backoffLimit?: number;
    ttlSecondsAfterFinished?: number;
    managedBy?: string;
    template: PodTemplate;
  };
  status?: JobStatus;
}

export interface ReplicaSet extends KubeObject {
  spec: { replicas: number; selector: { matchLabels?: Record<string, string> }; template: PodTemplate };
  status?: {
    replicas?: number;
    observedGeneration?: number;
    readyReplicas?: number;
    availableReplicas?: number;
    conditions?: Condition[];
  };
}

export interface Deployment extends ReplicaSet {
  spec: ReplicaSet['spec'] & {
    strategy: { rollingUpdate?: { maxSurge: number | string; maxUnavailable: number | string } };
  };
}

/** How many pods a new Job starts. */
export function podsAtOnce({ parallelism = 1, completions = parallelism }: Job['spec']): number {
  return Math.min(parallelism, completions);
}

export function hasEnded(pod: Pod): boolean {
  return pod.status?.phase === 'Succeeded' || pod.status?.phase === 'Failed';
}

/** `Complete` or `Failed`, once the Job has ended. */
export function jobOutcome(job: Job): Condition | undefined {
  return job.status?.conditions?.find(
    ({ type, status }) => status === 'True' && (type === 'Complete' || type === 'Failed'),
  );
}

/** What one pod asks for. */
export function podRequests(spec: PodSpec): Amounts {
  return requestsOfTemplate(podTemplate.parse({ spec }));
}
