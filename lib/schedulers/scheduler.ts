import type { Pool, Request } from '@/lib/forecast/admission';
import type { Right } from '@/lib/kube/access';
import type { KubeClient } from '@/lib/kube/client';
import type { AddOn } from '@/lib/kube/custom-resource';
import type { FallbackStatus } from '@/lib/kube/fallback';
import type { KubeObject, ObjectMeta, Resource, ResourceFamily } from '@/lib/kube/types';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import type { Notice } from '@/lib/model/common/schemas';
import type { Finding } from '@/lib/model/doctor';
import type { Blocker, Progress, Quota, StoppedBy } from '@/lib/model/queues/queue';
import type { QuotaRow } from '@/lib/model/queues/quota-tree';
import type { Flow } from '@/lib/model/queues/tenant';
import type { Placement, Worker } from '@/lib/model/queues/worker';
import type { PodRecord, QueueRecord, Records, RecordWriter, Tally, WorkRecord } from '@/lib/model/records';
import type { QueueState, RecordedAction, RequestableAction, Switches } from '@/lib/model/vocabulary';
import type { QuotaEditor } from './editor';
import type { FitDriver } from './fit';
import type { Intent, Plan, Refusal, Write } from './plan';
import type { Hardware } from './shared/nodes';
import type { OwnerCache } from './shared/owners/cache';
import type { StopTraits } from './stop-traits';
import type { WorkDriver } from './work';

/** One watched resource, and how its objects become records. */
export interface Feed {
  family: ResourceFamily;
  /**
   * Without `queues` the scheduler is absent, and without `work` nothing can be counted. `moreWork` completes
   * the counts where it is installed. An `extra` is watched only once the scheduler is found, and may be missing.
   */
  role: 'queues' | 'work' | 'moreWork' | 'extra';
  /** Whether a `queues` resource is namespaced. Work is always namespaced. */
  namespaced?: boolean;
  labelSelector?: string;
  fieldSelector?: string;
  /** For an `extra`: its objects are queues too, of a kind that only some releases have. */
  moreQueues?: boolean;
  upsert(object: KubeObject, key: string): void;
  remove(key: string): void;
}

/** The pods that still occupy nodes for a draining queue. */
export type PodReport =
  { status: 'known'; pods: PodRecord[] } | { status: 'loading' } | { status: 'unreadable'; message: string };

/** All that a scheduler's rules may look at. They are pure functions of it. */
export interface SchedulerState<Q extends QueueRecord = QueueRecord, W extends WorkRecord = WorkRecord> {
  readonly records: Records<Q, W>;
  now(): number;
  feed(family: ResourceFamily): FallbackStatus;
  /** Whether the records hold all the work, and are being kept up. */
  workIsCertain(): boolean;
  pods(queue: Q): PodReport;
  /** Sluice's action records for the queue, newest first. */
  actions(queue: Q): readonly ActionRecord[];
  /** `Driver.queueStatus`, remembered until something changes. */
  queueStatus(queue: Q): QueueStatus;
}

/** How the server's settings bear on what is read. */
export interface ReadSettings {
  /** The labels or annotations that name who submitted work. */
  userKeys?: readonly string[] | undefined;
  /** Whether to watch what only the ledger and webhooks need. */
  recordsPast?: boolean | undefined;
}

export interface DriverContext<Q extends QueueRecord, W extends WorkRecord> extends ReadSettings {
  schedulerState: SchedulerState<Q, W>;
  writer: RecordWriter<Q, W>;
  owners: OwnerCache;
  client: KubeClient;
  signal: AbortSignal;
  commandNamespace: string;
  /** Undefined while the nodes cannot be read, or there are none. */
  hardware(): Hardware | undefined;
  /** Refreshes every queue, after a change outside the records that may affect any of them. */
  touchAll(): void;
  /** Refreshes one queue, after such a change that affects only it. */
  touchQueue(id: string): void;
}

/** What is in effect on a queue, and why. */
export interface QueueStatus {
  state: QueueState;
  own: Switches;
  since?: string | undefined;
  cause?: string | undefined;
  inheritedFrom?: string | undefined;
  stoppedBy?: StoppedBy | undefined;
  progress?: Progress | undefined;
  blockers: Blocker[];
  warnings: Notice[];
}

/** A queue or a cohort, with its figures for one resource and all that lies below it. */
export interface QuotaBranch extends Omit<QuotaRow, 'depth' | 'state'> {
  children: QuotaBranch[];
}

export interface QuotaForest {
  flavor: string | undefined;
  roots: QuotaBranch[];
}

export interface WorkerFacts extends Omit<Worker, 'cluster' | 'counts'> {
  counts: NonNullable<Worker['counts']>;
}

/** The ability to send work to other clusters. */
export interface Dispatcher<W extends WorkRecord = WorkRecord> {
  workers(): WorkerFacts[];
  placementOf(work: W): Placement | undefined;
}

/** What `sluice doctor` asks of a scheduler. */
export interface DoctorDriver<Q extends QueueRecord> {
  /** The id of the queue that takes work which names none. */
  defaultQueue?: string;
  /** Whether its add-ons are in force. */
  installation?(): Finding[];
  /** What keeps an open queue from admitting any work of the namespace. */
  obstacle(queue: Q, namespace: string): Pick<Finding, 'status' | 'message'> | undefined;
}

/** A scheduler's quota figures. */
export interface QuotaDriver<Q extends QueueRecord = QueueRecord> {
  /** `tally` is undefined while the work cannot be read. */
  ofQueue(queue: Q, tally: Tally | undefined): Quota[];
  /** `counted` says that the work can be read. */
  trees(resource: string, counted: boolean): QuotaForest[];
  /** For a scheduler whose queues lend to each other in named groups. */
  cohorts?: { parentsOf(queue: Q): string[]; resources(): string[] };
}

/** Turns the present state into what a replay takes. */
export interface AdmissionDriver<Q extends QueueRecord = QueueRecord, W extends WorkRecord = WorkRecord> {
  /** The same object until a queue, cohort or flavor changes. Undefined where admission cannot be modelled. */
  poolOf(queue: Q): Pool | undefined;
  /** For unfinished work. Equal workloads share their `needs`. */
  requestOf(work: W): Request;
}

/** A scheduler's rules for actions on queues. */
export interface ActionDriver<Q extends QueueRecord = QueueRecord> {
  /** The actions to list for this queue, beyond the five that all have. */
  extra?(queue: Q): RequestableAction[];
  refusal(queue: Q, action: RequestableAction): Refusal | undefined;
  rights(queue: Q, action: RequestableAction): Right[];
  plan(queue: Q, intent: Intent): Plan;
  /** The waiting work that cannot run to its end in a closed queue. A delete that waits lets it start first. */
  backlog?(queue: Q): WorkRecord[];
  /** Whether the controller has acted on the action's own switch. */
  hasActed(queue: Q, action: RecordedAction, target: Switches): boolean;
  /** Maintenance writes that are due now, such as syncing changed queues' closed marks or withdrawing old Commands. */
  upkeep(changed: Q[]): Write[];
}

/** Tells Sluice's own changes from those of others. */
export interface AttributionDriver<Q extends QueueRecord = QueueRecord> {
  /** Whether the stop that `record` set is the one on the queue now. */
  stands(queue: Q, record: ActionRecord): boolean;
  /** Identifies the queue's current state. Saved in the action record, for `stands` to compare later. */
  stamp?(queue: Q): string | undefined;
  /** Who ended the stop that `record` set, where that can be told and was not Sluice. */
  endedBy?(queue: Q, record: ActionRecord): string | undefined;
  /** Who changed its switches from `before`. `follows`: the scheduler did, to match a queue above it. */
  changedBy?(queue: Q, before: Switches): { manager?: string | undefined; follows?: boolean };
  /** Nothing on its queues tells of a drain, so only the action's record can undo one. */
  drainsByRecord?: boolean;
}

/** Finds the pods that a drain waits for. */
export interface PodDriver<Q extends QueueRecord = QueueRecord, W extends WorkRecord = WorkRecord> {
  linksOfPod(pod: ObjectMeta): string[];
  /** A pod belongs to a queue when one of its links is the queue's id, or a link of any of its work. */
  linksOfWork(work: W): string[];
  /** Work that the queue no longer counts because its drain suspended it, and whose pods it must still await. */
  suspendedByDrain?(queue: Q): W[];
}

/** One scheduler in one cluster: how to read it, and its abilities. */
export interface Driver<Q extends QueueRecord = QueueRecord, W extends WorkRecord = WorkRecord> {
  feeds: Feed[];
  /** Fetches what cannot be watched. Called periodically while the scheduler is live, and sooner after false. */
  inspect?(): Promise<boolean>;
  release(): string | undefined;
  familyOf(queue: Q): ResourceFamily;
  readQueue(object: KubeObject): Q;
  queueStatus(queue: Q): QueueStatus;
  flow(queue: Q): Flow;
  /** What the ledger cannot tell of this scheduler's preemptions. */
  preemptionNotices?(): Notice[];

  quota: QuotaDriver<Q>;
  editor: QuotaEditor<Q, W>;
  /** Its reasons for waiting depend on the nodes' sizes. */
  readsHardware?: boolean;
  admission?: AdmissionDriver<Q, W>;
  fit?: FitDriver<Q, W>;
  actions: ActionDriver<Q>;
  attribution: AttributionDriver<Q>;
  pods: PodDriver<Q, W>;
  work: WorkDriver<Q, W>;
  doctor?: DoctorDriver<Q>;
  dispatcher?: Dispatcher<W>;
}

export interface Scheduler<Q extends QueueRecord = QueueRecord, W extends WorkRecord = WorkRecord> {
  name: string;
  title: string;
  /** The forms of its queues' ids, by their first part. */
  idForms: Record<string, { namespaced: boolean }>;
  /**
   * Each write that `Access.lacks` should know about, by whether its objects lie in namespaces. The first in
   * `inNamespace` is the one that someone who runs a namespace's queues is sure to have.
   */
  writes: { inCluster: Right[]; inNamespace: Right[] };
  stopTraits: StopTraits;
  attach(context: DriverContext<Q, W>): Driver<Q, W>;
  /** `served` tells a kind's version in the cluster; it finds nothing when there is no cluster to ask. */
  addOns?(served: (family: ResourceFamily) => Promise<Resource | undefined>): Promise<AddOn[]>;
}
