// What the model takes, as plain data that can be sent to another thread.

import type { Stop } from '@/lib/model/vocabulary';
import type { Attempt } from '../messages';
import type { Flavor } from '../read/admission-resources';
import type { PodSetNeed } from '../read/pod-sets';
import type { Policies } from '../read/policies';
import type { QuotaSpec } from '../types';

export interface ClusterQueueSetup {
  id: string;
  name: string;
  cohort: string | undefined;
  quotas: QuotaSpec[];
  weight: number;
  stop: Stop;
  strictOrder: boolean;
  policies: Policies;
  /** Why it admits nothing even while it is open. One sentence. */
  fault: string | undefined;
}

export interface LocalQueueSetup {
  id: string;
  /** The id of its ClusterQueue. */
  parent: string;
  stop: Stop;
  /** Why its ClusterQueue passes over its work. One sentence. */
  fault: string | undefined;
}

export interface CohortSetup {
  name: string;
  parent: string | undefined;
  quotas: QuotaSpec[];
  weight: number;
}

export const FAIR_STRATEGIES = ['LessThanOrEqualToFinalShare', 'LessThanInitialShare'] as const;
export type FairStrategy = (typeof FAIR_STRATEGIES)[number];

export interface KueueSetup {
  clusterQueues: ClusterQueueSetup[];
  localQueues: LocalQueueSetup[];
  cohorts: CohortSetup[];
  flavors: [name: string, flavor: Flavor][];
  /** Its preemption strategies. Undefined while fair sharing is off. */
  fairSharing: readonly FairStrategy[] | undefined;
  /** Kueue disregards the resources whose names begin so. */
  excludedPrefixes: string[];
  /** It also disregards those that a queue has no quota for, which otherwise block admission. */
  ignoresUndeclared: boolean;
}

/** What Kueue has said of some pod sets, for where Sluice cannot work out the answer itself. */
export type Findings = Pick<Attempt, 'uncovered' | 'rejected'>;

export interface KueueNeeds {
  podSets: PodSetNeed[];
  /** With these, a resource without quota blocks admission only if Kueue has said so. */
  findings?: Findings | undefined;
}
