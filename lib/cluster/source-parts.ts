// The parts of a SchedulerSource, for callers that need less than all of it.

import type { Source } from '@/lib/model/common/schemas';
import type { QueueRecord } from '@/lib/model/records';
import type { Driver, QueueStatus, Scheduler, SchedulerState } from '@/lib/schedulers/scheduler';
import type { Store } from '@/lib/store/store';
import type { Watches } from './watches';

/** What is watched of one scheduler in one cluster. */
export interface SourceData {
  readonly cluster: string;
  readonly scheduler: Scheduler;
  readonly store: Store;
  readonly watches: Watches;
  readonly writes: Scheduler['writes'];
}

/** The watched data, with the scheduler's rules applied to it. */
export interface SourceRules extends SourceData {
  readonly driver: Driver;
  readonly schedulerState: SchedulerState;
  describe(): Source;
  queueStatus(queue: QueueRecord): QueueStatus;
}

/** What changed in one source since the last time that was asked. */
export interface SourceChanges {
  /** The ids of queues that may look different, have come, or have gone. */
  queues: Set<string>;
  /** The UIDs of work that changed, came or went. */
  work: Set<string>;
  /** The source's status changed, or something else that may affect any queue. `queues` may take rounds to name all. */
  everything: boolean;
}
