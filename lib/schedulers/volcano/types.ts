import type { Amounts } from '@/lib/model/quantity';
import type { QueueRecord, WorkRecord } from '@/lib/model/records';
import type { World } from '../scheduler';
import type { Gang } from './read-gang';
import type { Release } from './release';

export interface VolcanoQueue extends QueueRecord {
  /** `status.state`, in the controller's own words. */
  phase: string | undefined;
  /** When the state was last written. Only from 1.11: earlier controllers write it along with their counters. */
  phaseSince: string | undefined;
  closedByParent: boolean;
  /** Field managers, other than the controller, that own `status.state`, with their places in `managedFields`. */
  stateOwners: { manager: string; index: number }[];
  capability: Amounts;
  deserved: Amounts;
  guarantee: Amounts;
  allocated: Amounts | undefined;
}

export interface JobFacts {
  phase: string;
  /** A resume costs a retry, and the last one fails the job. */
  resumable: boolean;
  retries: number;
  /** A policy restarts it when a pod fails or is evicted. */
  restarts: boolean;
}

export interface VolcanoWork extends WorkRecord {
  /** Set for a Volcano job, the only kind of work that a Command can stop. */
  job: JobFacts | undefined;
  /** Its PodGroup's name, while it has one. Any PodGroup, finished or not, keeps a queue Closing. */
  group: string | undefined;
  /** Its PodGroup's gang has succeeded, and no pod runs. Before 1.8 the group still reads Running. */
  podsDone: boolean;
  gang: Gang | undefined;
}

export interface VolcanoWorld extends World<VolcanoQueue, VolcanoWork> {
  release(): Release;
  commandNamespace: string;
}
