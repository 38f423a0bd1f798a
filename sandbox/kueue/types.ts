import type { KubeObject } from '@/lib/kube/types';
import type { Condition, PodTemplate, Quantities } from '../kubernetes/types';

export const GROUP = 'kueue.x-k8s.io';
export const QUEUE_LABEL = `${GROUP}/queue-name`;
export const PRIORITY_LABEL = `${GROUP}/priority-class`;
export const IN_USE = `${GROUP}/resource-in-use`;

export type StopPolicy = 'None' | 'Hold' | 'HoldAndDrain';
export type Quantity = string | number;

export interface ResourceQuota {
  name: string;
  nominalQuota: Quantity;
  borrowingLimit?: Quantity;
  lendingLimit?: Quantity;
}

export interface ResourceGroup {
  coveredResources: string[];
  flavors: { name: string; resources: ResourceQuota[] }[];
}

export interface LabelSelector {
  matchLabels?: Record<string, string>;
  matchExpressions?: { key: string; operator: string; values?: string[] }[];
}

export interface FlavorUsage {
  name: string;
  resources: { name: string; total: string; borrowed?: string }[];
}

export interface QueueStatus {
  conditions?: Condition[];
  pendingWorkloads?: number;
  reservingWorkloads?: number;
  admittedWorkloads?: number;
  flavorsReservation?: FlavorUsage[];
  flavorsUsage?: FlavorUsage[];
}

export interface ClusterQueue extends KubeObject {
  spec: {
    cohortName?: string;
    /** v1beta1. */
    cohort?: string;
    resourceGroups?: ResourceGroup[];
    namespaceSelector?: LabelSelector;
    queueingStrategy?: 'StrictFIFO' | 'BestEffortFIFO';
    preemption?: { withinClusterQueue?: string; reclaimWithinCohort?: string };
    admissionChecksStrategy?: { admissionChecks?: { name: string; onFlavors?: string[] }[] };
    /** v1beta1. */
    admissionChecks?: string[];
    stopPolicy?: StopPolicy;
  };
  status?: QueueStatus;
}

export interface LocalQueue extends KubeObject {
  spec: { clusterQueue?: string; stopPolicy?: StopPolicy };
  status?: QueueStatus;
}

export type Cohort = KubeObject<{ parentName?: string; resourceGroups?: ResourceGroup[] }>;
export type ResourceFlavor = KubeObject<{ nodeLabels?: Record<string, string> }>;
export type AdmissionCheck = KubeObject<
  { controllerName: string; parameters?: { name: string } },
  { conditions?: Condition[] }
>;

export interface PriorityClass extends KubeObject {
  value: number;
}

export interface PodSet {
  name: string;
  count: number;
  template: PodTemplate;
}

export interface PodSetAssignment {
  name: string;
  count: number;
  /** Resource to flavor. */
  flavors?: Record<string, string>;
  resourceUsage?: Quantities;
}

export interface CheckState {
  name: string;
  state: 'Pending' | 'Ready' | 'Retry' | 'Rejected';
  message: string;
  lastTransitionTime: string;
}

export interface Workload extends KubeObject {
  spec: {
    podSets: PodSet[];
    queueName?: string;
    priority?: number;
    priorityClassRef?: { group: string; kind: string; name: string };
    /** v1beta1. */
    priorityClassName?: string;
    active?: boolean;
  };
  status?: {
    conditions?: Condition[];
    admission?: { clusterQueue: string; podSetAssignments: PodSetAssignment[] };
    admissionChecks?: CheckState[];
    clusterName?: string;
    nominatedClusterNames?: string[];
    schedulingStats?: { evictions?: { reason: string; underlyingCause: string; count: number }[] };
  };
}
