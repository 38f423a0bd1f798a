// What a scheduler must tell for its queues to be edited and created. lib/operations/quota does the rest.

import type { Pool, Request } from '@/lib/forecast/admission';
import type { KubeObject, ObjectMeta, Resource } from '@/lib/kube/types';
import type { Amounts } from '@/lib/model/common/quantity';
import type { Notice } from '@/lib/model/common/schemas';
import type { Quota } from '@/lib/model/queues/queue';
import type { CreateRequest, QuotaAnswer, QuotaChoices, QuotaOffer } from '@/lib/model/quota/change';
import type { Term, TimedChange } from '@/lib/model/quota/terms';
import type { EditedField, Figure } from '@/lib/model/quota/vocabulary';
import type { QueueRecord, WorkRecord } from '@/lib/model/records';

/** An object of the scheduler's, which need not exist. */
export interface Editable {
  id: string;
  kind: string;
  name: string;
  namespace?: string | undefined;
  resource: Resource;
  /** Empty for one that has no quota, such as a LocalQueue. */
  fields: readonly EditedField[];
}

export interface Edit extends Editable {
  /** Undefined for one that is created. */
  before: KubeObject | undefined;
  after: KubeObject;
}

/** Running work beyond what its queue is entitled to. */
export interface Excess<W extends WorkRecord = WorkRecord> {
  queue: string;
  /** As little as makes up the excess, in the order in which the scheduler would preempt it. */
  work: W[];
  /** The ids of the queues that may preempt it. */
  by: string[];
}

/** The watched cluster, with some objects replaced or added. */
export interface Projection<W extends WorkRecord = WorkRecord> {
  /** What the cluster refuses, or accepts and then halts on. Each is one sentence about an edited object. */
  faults(): string[];
  /** The ids of the queues and cohorts that share quota with these, themselves included. */
  around(ids: string[]): string[];
  quotaOf(id: string): Quota[];
  /** Undefined where admission cannot be modelled. */
  poolOf(id: string): Pool | undefined;
  requestOf(work: W): Request;
  excessIn(ids: string[]): Excess<W>[];
  /** Those who borrow more than is left to lend, once waiting work has taken its own queue's quota. */
  overdrawn(ids: string[]): QuotaAnswer['borrowers'];
  /** What starts and is preempted by rules that the pools leave out. */
  reclaims?(ids: string[]): { starts: W[]; preempted: W[] };
  /** The ids of the queues above it. Quota is raised from the top down, and lowered from the bottom up. */
  above(id: string): string[];
  promises(): Promised[];
}

/** The quota that rests on the nodes with these labels. */
export interface Promised {
  flavor: string | undefined;
  nodeLabels: Record<string, string>;
  quota: Amounts;
  queues: string[];
  /** What adds nodes for it, where the scheduler's objects tell. */
  autoscaler?: string | undefined;
}

export interface Cautions {
  warnings: Notice[];
  offers: QuotaOffer[];
}

export interface Team {
  /** The queue with the quota comes first. */
  objects: KubeObject[];
  /** The id of the queue that a namespace submits to. */
  queueIn(namespace: string): string;
  sampleJob(requests: Record<string, string>): object;
}

/** What the watch has shown of the specs that hold quota. A status update changes nothing here. */
export interface Specs {
  /** By id, for those that have any. */
  readonly timed: ReadonlyMap<string, TimedChange[]>;
  /** Rises when a spec or its timed changes do. */
  readonly revision: number;
  /** Whether the watch has reached this version of the object. */
  shows(id: string, metadata: ObjectMeta): boolean;
}

export interface QuotaEditor<Q extends QueueRecord = QueueRecord, W extends WorkRecord = WorkRecord> {
  specs: Specs;
  /** Those that `recognize` knows. */
  kinds: readonly string[];
  /** Undefined for an id of a form that has no quota. */
  editable(id: string): Editable | undefined;
  /** For an object of a manifest. Undefined if it is not of this scheduler's kinds. */
  recognize(object: KubeObject): Editable | undefined;
  /** The empty object of what exists by name only, such as a cohort that queues name. */
  implied?(id: string): KubeObject | undefined;
  choices(): Omit<QuotaChoices, 'cluster' | 'scheduler' | 'title'>;
  termsOf(object: KubeObject): Term[];
  /** A copy with these values, and whatever else the object then needs to be whole. */
  withTerms(object: KubeObject, terms: Term[]): KubeObject;
  /** The figures that a move of quota changes. */
  movedFigures: readonly Figure[];
  /** What a manifest's object becomes when it is applied over the live one. */
  applied?(manifest: KubeObject, live: KubeObject): KubeObject;
  project(objects: KubeObject[]): Projection<W>;
  cautions(edits: Edit[]): Cautions;
  /** Whether the controller has reported on the queue's present spec. */
  hasTaken(queue: Q): boolean;
  team(request: CreateRequest, original: KubeObject | undefined): Team;
}
