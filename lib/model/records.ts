// Records: the parts of watched objects that Sluice keeps in memory. Each scheduler adds its own fields.

import type { Amounts } from './common/quantity';
import type { Condition } from './common/schemas';
import type { FairSharing } from './queues/queue';
import type { Counts, Switches, WorkState } from './vocabulary';
import type { Suspension } from './workloads/workload';

/** A field manager, and when it last wrote to the object. */
export interface Author {
  manager: string;
  at: string | undefined;
}

export interface GitOpsOwner {
  tool: 'argo' | 'flux-kustomize' | 'flux-helm' | 'helm';
  name: string | undefined;
}

export interface QueueRecord {
  id: string;
  uid: string;
  kind: string;
  name: string;
  namespace: string | undefined;
  resourceVersion: string;
  createdAt: string;
  labels: Record<string, string>;
  parent: string | undefined;
  /** Its work counts in its parent too, as a LocalQueue's does. */
  feedsParent: boolean;
  cohort: string | undefined;
  /** The switches as read from this object alone. `QueueStatus.own` also uses parents and action records. */
  own: Switches;
  deletingSince: string | undefined;
  finalizers: string[];
  conditions: Condition[];
  settings: { name: string; value: string }[];
  gitOps: GitOpsOwner | undefined;
  fairSharing?: FairSharing | undefined;
}

export interface WorkOwner {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
}

/** Found by following a workload's owner references. All absent where `owner` is itself the job. */
export interface Ownership {
  /** The job as its user knows it, such as a Deployment. All of its workloads have the same. */
  topOwner?: WorkOwner | undefined;
  /** The owners below `topOwner`, such as the Pod and its ReplicaSet. */
  otherOwners?: WorkOwner[] | undefined;
  /** An owner of the job that is not part of it, such as a CronJob. */
  createdBy?: WorkOwner | undefined;
  /** Why Sluice cannot tell whether there are further owners. Worded to follow "because". */
  ownerUnread?: string | undefined;
}

/** Quota by flavor. The flavor is empty where a scheduler has none. */
export type Booked = [flavor: string, amounts: Amounts][];

export interface Eviction {
  /** Undefined where the object only tells that there was one before its latest admission. */
  at: string | undefined;
  /** In the scheduler's own word, such as `Preempted`. */
  reason: string;
  /** Set when it made room for other work. `by` is that work's UID, and `queue` the id of its queue. */
  preemption?: { cause: string; by?: string | undefined; queue?: string | undefined } | undefined;
  /** It may have taken only some of the pods. */
  partial?: boolean | undefined;
}

/** What the objects tell of the latest time that the work held quota, and of its end. The ledger is made of this. */
export interface LastRun {
  holding: boolean;
  /** What it holds, or held, where the objects still tell. */
  booked?: Booked | undefined;
  since?: string | undefined;
  /** `since` can move later while the same run goes on, so it does not identify the run. */
  sinceMoves?: boolean | undefined;
  /** When `booked` last changed. */
  changedAt?: string | undefined;
  until?: string | undefined;
  /** When all its pods were ready. */
  runningAt?: string | undefined;
  finishedAt?: string | undefined;
  eviction?: Eviction | undefined;
}

/** A job, or one replica of a job that the scheduler admits replica by replica. */
export interface WorkRecord extends Ownership {
  uid: string;
  kind: string;
  namespace: string;
  name: string;
  /** The id of the queue that it was submitted to. */
  queue: string;
  /** The id of the queue that granted its quota, where that is not found through `queue`. */
  heldIn: string | undefined;
  state: WorkState;
  detail: string | undefined;
  owner: WorkOwner | undefined;
  priority: number;
  requests: Amounts;
  /** The quota that it holds. */
  booked: Booked | undefined;
  /** While pending: its requests, keyed by its serialized node rules, which decide the flavors it may use. */
  demand?: readonly [placement: string, amounts: Amounts][] | undefined;
  createdAt: string;
  admittedAt: string | undefined;
  /** When its present wait began. */
  waitingSince: string;
  /** A MultiKueue manager created it, as a copy of the workload of the same name in the manager's cluster. */
  isCopy?: boolean;
  /** Its timestamp in the queue's pending order. Set only while it is pending and competes for quota. */
  rankedAt?: string | undefined;
  priorityClass?: string | undefined;
  /** Shared with other work, so never changed. */
  labels?: Readonly<Record<string, string>> | undefined;
  suspension?: Suspension | undefined;
  /** Who submitted it, by its own label or annotation. Nothing verifies that. */
  user?: string | undefined;
  /** The scheduler ends it after it has run for so long. */
  limitSeconds?: number | undefined;
  /** Undefined until it first holds quota or ends. */
  lastRun?: LastRun | undefined;
  /** Set on a record that comes from the ledger. It lacks its scheduler's own fields, so no driver is asked about it. */
  deletedAt?: string | undefined;
}

type KindAndName = Pick<WorkOwner, 'kind' | 'name'>;

/** People know their job by its own name and kind, not by its Workload's. */
export function shownAs(
  work: KindAndName & { owner?: KindAndName | undefined; topOwner?: KindAndName | undefined },
): KindAndName {
  return work.topOwner ?? work.owner ?? work;
}

type Owned = Partial<Pick<WorkRecord, 'topOwner' | 'owner'>>;

/** The object that stands for the whole job. Undefined for work without an owner. */
export function jobOf({ topOwner, owner }: Owned): WorkOwner | undefined {
  return topOwner ?? owner;
}

/** The same for all the workloads of one job. */
export function jobUidOf(work: Owned & { uid: string }): string {
  return jobOf(work)?.uid ?? work.uid;
}

export interface Tally {
  counts: Counts;
  oldestPendingAt: string | undefined;
  /** Booked by admitted work, by flavor. */
  used: Map<string, Amounts>;
  /** Booked by reserved work, by flavor. */
  reserved: Map<string, Amounts>;
  waiting: Amounts;
  /** Of the pending work that has a `demand`, by placement. */
  demand?: Map<string, Amounts>;
}

/** The namespaces whose work a viewer may see. */
export type NamespaceScope = 'all' | ReadonlySet<string>;

export function inScope(scope: NamespaceScope, namespace: string): boolean {
  return scope === 'all' || scope.has(namespace);
}

/** One scheduler's records in one cluster. */
export interface Records<Q extends QueueRecord = QueueRecord, W extends WorkRecord = WorkRecord> {
  /** Counters for invalidating caches: `queues` rises when a queue changes, `anything` when work does too. */
  readonly revision: { readonly queues: number; readonly anything: number };
  queue(id: string): Q | undefined;
  queues(): Iterable<Q>;
  children(id: string): Q[];
  /** Nearest first. Ends at a missing parent, or where the parents form a cycle. */
  ancestors(id: string): Q[];
  /** Parents before their children. */
  descendants(id: string): Q[];
  work(uid: string): W | undefined;
  allWork(): Iterable<W>;
  /** All work with the same `topOwner`, finished or not. Without one, just this work, if it still exists. */
  workOfJob(work: Pick<W, 'uid' | 'namespace' | 'topOwner'>): W[];
  /** The work counted in the queue, finished work included. The queue need not exist. */
  workOf(id: string): W[];
  lineOf(id: string): PendingOrder<W>;
  tally(id: string, scope?: NamespaceScope): Tally;
  /** Totals for the queue and its descendants. The object is updated in place, so copy it to keep it. */
  subtreeTally(id: string, scope?: NamespaceScope): Readonly<Tally>;
}

export interface RecordWriter<Q extends QueueRecord, W extends WorkRecord> {
  putQueue(queue: Q): void;
  removeQueue(id: string): void;
  /** `key` stays the same when a new object takes the place of an old one. */
  putWork(key: string, work: W): void;
  removeWork(key: string): void;
}

/** A pod that occupies a node. */
export interface PodRecord {
  namespace: string;
  name: string;
  node: string;
  /** When its grace period ends, once it has been told to stop. */
  terminatesAt: string | undefined;
  /** Keys that match the pod to its work and queue. See `PodDriver` in lib/schedulers/scheduler.ts. */
  links: string[];
}

/** The pending work that was submitted to one queue and competes for quota, next first. */
export interface PendingOrder<W extends WorkRecord = WorkRecord> {
  readonly members: readonly W[];
  /** Changes when work joins, leaves or moves, and not when it is merely updated. */
  readonly fingerprint: number;
}
