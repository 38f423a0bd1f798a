import type { Requirement } from '@/lib/kube/label-selector';
import type { Author, QueueRecord, RecordWriter, WorkRecord } from '@/lib/model/records';
import type { World } from '../scheduler';
import type { Cohorts } from './cohorts';
import type { MultiKueue } from './multikueue';
import type { WorkloadOwners } from './owners/read';
import type { DispatchFacts } from './read-dispatch';
import type { Abandonment, Situation } from './read-situation';
import type { Surroundings } from './surroundings';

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
  /** Those that Kueue goes by, which need not be the spec's. */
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
    reclaims: boolean;
  };
}

export interface KueueWork extends WorkRecord, WorkloadOwners {
  /** Until it has finished. */
  situation: Situation | undefined;
  abandonment: Abandonment | undefined;
  /** Of an admitted elastic job that is scaling up: the Situation of its larger slice. */
  pendingSlice?: Situation | undefined;
  /** While `Evicted` is true. */
  eviction: { reason: string; at: string | undefined } | undefined;
  dispatch: DispatchFacts | undefined;
}

export type WorkWriter = Pick<RecordWriter<KueueQueue, KueueWork>, 'putWork' | 'removeWork'>;

export interface KueueWorld extends World<KueueQueue, KueueWork> {
  /** Why a closed mark would refuse nothing. Undefined while the admission policy is in force. */
  policyFault(): string | undefined;
  /** False while the policy is that of an earlier release, which lets a service grow and a manager send work. */
  policyIsCurrent(): boolean;
  cohorts: Cohorts;
  surroundings: Surroundings;
  multiKueue: MultiKueue;
}
