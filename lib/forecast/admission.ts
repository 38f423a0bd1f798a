// What a replay needs of a scheduler. Its rules lie in its own folder, under `admission`. Times are seconds since 1970.

import type { Amounts } from '@/lib/model/common/quantity';
import type { Booked } from '@/lib/model/records';
import type { Stop } from '@/lib/model/vocabulary';

/** What a job asks of its queue, as plain data. */
export interface Request<Needs = unknown> {
  /** The id of the queue that it is submitted to. */
  queue: string;
  priority: number;
  requests: Amounts;
  /** The scheduler's finer account, such as pod sets and their flavors. Without it, one pod that suits any flavor. */
  needs?: Needs | undefined;
  /** It is backing off until then. The replay submits it no earlier. */
  notBefore?: number | undefined;
}

/** A request as one model has prepared it. It holds no state, so any number of jobs and replays share it. */
export interface Shape {
  /** The id of the queue that grants its quota. */
  readonly grantedBy: string | undefined;
  /** The same for all shapes whose work can affect each other's. */
  readonly pool?: string | undefined;
  /** Why it is never admitted, whatever else ends and whichever queues open. One sentence. */
  readonly neverFits: string | undefined;
}

export interface Assignment {
  booked: Booked;
  borrows: boolean;
}

export interface AdmissionListener {
  admitted(job: number): void;
  /** Its quota is free at once, and it waits again. `by` is undefined for a drain. */
  evicted(job: number, by: number | undefined): void;
}

/** One replay's queues. Jobs are small whole numbers that the caller hands out; the lower wins a tie in rank. */
export interface AdmissionState {
  /** `rankedAt` is its timestamp in the pending order. */
  submit(job: number, shape: Shape, rankedAt: number): void;
  /** For a job that holds quota from before the replay, even beyond what its queue has. */
  restore(job: number, shape: Shape, rankedAt: number, admittedAt: number, booked: Booked): void;
  /** It has ended or is deleted, whether it was waiting or not. */
  remove(job: number): void;
  /** Any queue of the setup. A drain evicts at once. */
  setStop(queue: string, stop: Stop): void;
  /** Admits and preempts until nothing more would happen. The listener must not call back. */
  settle(now: number): void;
  /** While it holds quota. */
  assignmentOf(job: number): Assignment | undefined;
}

export interface AdmissionModel<Needs = unknown> {
  /** Equal requests give the same object. */
  shapeOf(request: Request<Needs>): Shape;
  /** With no work, and each queue stopped as in the setup. */
  start(listener: AdmissionListener): AdmissionState;
  /** A granting queue's own quota of a resource, over all flavors. */
  quotaOf(queue: string, resource: string): number;
}

/** `Setup` is plain data, so that it can be sent to another thread: queues that share quota, and their policies. */
export type AdmissionRules<Setup = never, Needs = unknown> = (setup: Setup) => AdmissionModel<Needs>;

/** Queues whose work can affect each other's, such as a tree of cohorts. */
export interface Pool<Setup = unknown> {
  key: string;
  /** The ids of those that work is submitted to. */
  queues: string[];
  setup: Setup;
}
