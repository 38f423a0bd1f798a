import type { Amounts } from '@/lib/model/common/quantity';
import type { QueueRecord, WorkRecord } from '@/lib/model/records';
import type { Verdict } from './messages';
import type { Holding } from './read/holding';
import type { JobFacts } from './read/job';
import type { Lineage } from './read/lineage';

/** A Queue, or from 1.16 a NamespaceQueue. */
export interface VolcanoQueue extends QueueRecord {
  /** `status.state`, in the controller's own words. */
  phase: string | undefined;
  /** When the state was last written. Only from 1.11: earlier controllers write it along with their counters. */
  phaseSince: string | undefined;
  closedByParent: boolean;
  /** Field managers, other than the controller, that own `status.state`, with their places in `managedFields`. */
  stateOwners: { manager: string; index: number }[];
  /** Why a NamespaceQueue is not Ready. Volcano then schedules nothing in it, even while it is Open. */
  notReady: string | undefined;
  weight: number;
  reclaimable: boolean;
  capability: Amounts;
  deserved: Amounts;
  guarantee: Amounts;
  allocated: Amounts | undefined;
}

export type Idleness = 'ownerEnded' | 'ownerSuspended' | 'scaledToZero' | 'podsEnded' | 'neverHadPods';

export interface VolcanoWork extends WorkRecord {
  /** Set for a Volcano job, the only kind of work that a Command can stop. */
  vcjob: JobFacts | undefined;
  /** Its PodGroup's name, while it has one. Any PodGroup, finished or not, keeps a queue Closing. */
  group: string | undefined;
  /** The priority class on the PodGroup, which is the one that the scheduler reads. */
  groupPriorityClass: string | undefined;
  /** Shared by all work that is alike. */
  holding: Holding | undefined;
  /** Why the scheduler could not place its gang, unless it has since. */
  verdict: Verdict | undefined;
  /** Set where the PodGroup seems to have outlived its work. */
  idleness: Idleness | undefined;
  lineage: Lineage | undefined;
}
