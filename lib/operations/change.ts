// What a planner gives the engine. The engine knows no queue and no workload.

import type { Viewer } from '@/lib/auth/viewer';
import type { Cluster } from '@/lib/cluster/cluster';
import type { RecordSpec, RecordStatus } from '@/lib/cluster/queue-action';
import type { Problem } from '@/lib/model/common/problem';
import type { Stage } from '@/lib/schedulers/plan';
import type { Verdict } from './follow';
import type { LockRequest } from './locks';

/** One thing to change, such as a queue or a job, and the person who changes it. */
export interface Target<C extends Change = Change> {
  cluster: Cluster;
  viewer: Viewer;
  lock?: LockRequest;
  /** Called when it is the target's turn, so it plans by the cluster as it is then. Throws to refuse. */
  plan(): Promise<C>;
}

export interface Change {
  /** There is nothing to do, so nothing is sent or recorded. */
  needless?: boolean;
  stages: Stage[];
  /** The stages that are left, after one that has `replan`. */
  replan?(): Stage[];
  /** Asked before each stage. Throws to stop the change. */
  check?(): void;
  /** Whether the watch that would show its effect is interrupted. */
  watchIsStale?(): boolean;
  /** Asked when a stage has had no effect: a later change that explains it. */
  overtaken?(): Problem | undefined;
  /** What the watch shows once every stage is through. Without it, the last stage's effect is the end. */
  verdict?(): Verdict;
  /** Absent where the operation has one record for all its targets. */
  record?: RecordPlan;
}

export interface RecordPlan {
  name: string;
  spec: RecordSpec;
  /** Gives what else to save with the end. */
  atEnd?(failure: Problem | undefined): Promise<Partial<RecordStatus>>;
  /** `kept` is false where the record was discarded, because nothing was changed. */
  afterEnd?(ending: Ending, kept: boolean): Promise<void>;
}

/** How the stages of a change ended. */
export interface Ending {
  /** What was done, in words. */
  steps: string[];
  failure: Problem | undefined;
  /** How many writes went out and were not withdrawn. */
  sent: number;
  /** Every write found its object gone, or already as wanted. */
  wroteNothing: boolean;
}
