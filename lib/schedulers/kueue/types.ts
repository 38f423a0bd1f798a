import type { Requirement } from '@/lib/kube/label-selector';
import type { Author, QueueRecord, RecordWriter, WorkOwner, WorkRecord } from '@/lib/model/records';
import type { Abandonment, AdmissionFacts } from './read/admission-facts';
import type { DispatchFacts } from './read/dispatch';
import type { Policies } from './read/policies';

export interface QuotaSpec {
  flavor: string;
  resource: string;
  nominal: number;
  borrowingLimit: number | undefined;
  lendingLimit: number | undefined;
}

export interface KueueQueue extends QueueRecord {
  kind: 'ClusterQueue' | 'LocalQueue';
  /** False where the CRD has no `stopPolicy`, and would drop one with a 200. */
  canStop: boolean;
  /** The `Active` condition, once Kueue has written one. `current` says that it is about the present spec. */
  active:
    { is: boolean; reason: string; message: string; since: string | undefined; current: boolean } | undefined;
  stopAuthors: Author[];
  closedAuthors: Author[];
  lastEdit: Author | undefined;
  closedReason: string | undefined;
  /** A LocalQueue's copy of its ClusterQueue's mark. */
  inheritedMark: { reason: string | undefined } | undefined;
  /** The services that a closed LocalQueue keeps from being scaled up. */
  closedServices: string | undefined;
  /** The quotas in effect: `status.effectiveQuotas` if set, otherwise the spec's. */
  quotas: QuotaSpec[];
  admissionChecks: string[];
  /** A ClusterQueue's rules for admission. Without `namespaces` it admits none. */
  admits: {
    namespaces: Requirement[] | undefined;
    strictOrder: boolean;
    /** Admission fair sharing: its LocalQueues are served by their past usage, before priority. */
    byUsage: boolean;
    /** Concurrent admission: variants that are not in the records can hold its quota. */
    byVariants: boolean;
    policies: Policies;
  };
}

export interface WorkloadOwners {
  owner: WorkOwner | undefined;
  /** The further owners of a pod group. */
  coOwners: WorkOwner[] | undefined;
  /** Its pods are admitted together, and Kueue manages them one by one. */
  podGroup?: { awaitsReplacements: boolean; of: WorkOwner | undefined } | undefined;
  /** Set for an elastic job. `scalingUp`: its pods run, and a larger slice waits for quota. */
  elastic?: { scalingUp: boolean } | undefined;
}

export interface KueueWork extends WorkRecord, WorkloadOwners {
  /** Undefined once the work has finished. */
  facts: AdmissionFacts | undefined;
  abandonment: Abandonment | undefined;
  /** For an admitted elastic job that is scaling up: the AdmissionFacts of its larger slice. */
  pendingSlice?: AdmissionFacts | undefined;
  /** While `Evicted` is true. */
  eviction: { reason: string; at: string | undefined } | undefined;
  dispatch: DispatchFacts | undefined;
}

export type WorkWriter = Pick<RecordWriter<KueueQueue, KueueWork>, 'putWork' | 'removeWork'>;
