// What a recorder sends to the database's thread. Times are whole seconds since 1970, as Kubernetes' are.

import type { Amounts } from '@/lib/model/common/quantity';
import type { Booked, Eviction, Ownership, WorkOwner, WorkRecord } from '@/lib/model/records';
import type { QueueState, WorkState } from '@/lib/model/vocabulary';
import { isService } from '@/lib/schedulers/shared/owners';

export const DAY = 86_400;

export function toSeconds(time: number | string): number {
  return Math.floor((typeof time === 'string' ? Date.parse(time) : time) / 1000);
}

export function fromSeconds(seconds: number): string {
  return new Date(seconds * 1000).toISOString().replace('.000Z', 'Z');
}

/** Whom usage is charged to. Reports group and filter by these fields alone. */
export interface Account {
  queue: string;
  grantedBy: string;
  namespace: string;
  user: string;
  flavor: string;
  labels: Record<string, string>;
  /** MultiKueue's copy of work that its manager's cluster records too. */
  copy: boolean;
}

/** All else that is kept of a workload. No pod template and no message, since either can hold a secret. */
export interface JobDetails extends Pick<Ownership, 'topOwner' | 'createdBy'> {
  kind: string;
  name: string;
  owner?: WorkOwner | undefined;
  detail?: string | undefined;
  priority: number;
  priorityClass?: string | undefined;
  requests: Amounts;
  limitSeconds?: number | undefined;
  service?: boolean | undefined;
}

/** A workload as it was seen at one moment. See `LastRun` for the fields of its run. */
export interface Observation {
  uid: string;
  account: Omit<Account, 'flavor'>;
  details: JobDetails;
  state: WorkState;
  createdAt: number;
  admittedAt?: number | undefined;
  holding: boolean;
  booked?: Booked | undefined;
  since?: number | undefined;
  sinceMoves?: boolean | undefined;
  changedAt?: number | undefined;
  until?: number | undefined;
  runningAt?: number | undefined;
  finishedAt?: number | undefined;
  eviction?: (Omit<Eviction, 'at'> & { at: number | undefined }) | undefined;
}

export interface QueueQuota {
  /** Whether use beyond `nominal` is borrowed, rather than left over from before a cut. */
  borrows: boolean;
  /** Its quota is shared out among the queues below it, so a total must leave it out. */
  parent: boolean;
  nominal: [flavor: string, resource: string, amount: number][];
}

/** Pending workloads, admitted workloads, and the use of the fullest quota. */
export type Figures = [pending: number, admitted: number, quotaUse: number | null];

export type Fact<Work = Observation> =
  /** `late`: it was found by a list, so the change may have happened at any time in the gap before. */
  | { type: 'work'; work: Work; gone?: boolean; late?: boolean }
  /** A list has ended, so all other work is gone. `uids` is joined by spaces, which is cheap to send. */
  | { type: 'listed'; uids: string; queues: string[] }
  | { type: 'queue'; id: string; state: QueueState | 'deleted'; quota: QueueQuota | undefined }
  | { type: 'sample'; id: string; peak: Figures; last: Figures }
  /** All that happened between `since` and `at` has been sent. */
  | { type: 'watched'; since: number; manager?: boolean; generated?: boolean };

/** `order` rises with each entry, and is close to the time in milliseconds. */
export type Entry = Fact & { at: number; order: number };

/** For the demo: makes up what came before the first list, from the queues that it found. */
export type GeneratePast = (
  queues: ReadonlyMap<string, QueueQuota | undefined>,
  now: number,
) => (Exclude<Fact<WorkRecord>, { type: 'listed' }> & { at: number })[];

const optional = (time: string | undefined): number | undefined => (time ? toSeconds(time) : undefined);

export function observe(work: WorkRecord, grantedBy: string, labelKeys: readonly string[]): Observation {
  const { kind, name, owner, topOwner, createdBy, detail, priority, priorityClass, requests } = work;
  const { queue, namespace, user = '', labels = {}, lastRun } = work;
  const [limitSeconds, service] = [work.limitSeconds, isService(work) || undefined];
  const chosen = labelKeys.filter((key) => Object.hasOwn(labels, key)).sort();
  return {
    uid: work.uid,
    account: {
      queue,
      grantedBy,
      namespace,
      user,
      labels: Object.fromEntries(chosen.map((key) => [key, labels[key] ?? ''])),
      copy: work.isCopy ?? false,
    },
    details: {
      kind,
      name,
      owner,
      topOwner,
      createdBy,
      detail,
      priority,
      priorityClass,
      requests,
      limitSeconds,
      service,
    },
    state: work.state,
    createdAt: toSeconds(work.createdAt),
    admittedAt: optional(work.admittedAt),
    holding: lastRun?.holding ?? false,
    booked: lastRun?.booked,
    since: optional(lastRun?.since),
    sinceMoves: lastRun?.sinceMoves,
    changedAt: optional(lastRun?.changedAt),
    until: optional(lastRun?.until),
    runningAt: optional(lastRun?.runningAt),
    finishedAt: optional(lastRun?.finishedAt),
    eviction: lastRun?.eviction && { ...lastRun.eviction, at: optional(lastRun.eviction.at) },
  };
}

/** Most updates change only the scheduler's message, which the ledger does not keep. */
export function differs(a: WorkRecord, b: WorkRecord): boolean {
  return (
    a.state !== b.state ||
    a.queue !== b.queue ||
    a.priority !== b.priority ||
    a.requests !== b.requests ||
    a.labels !== b.labels ||
    a.user !== b.user ||
    a.topOwner?.uid !== b.topOwner?.uid ||
    a.createdBy?.uid !== b.createdBy?.uid ||
    (a.lastRun !== b.lastRun && JSON.stringify(a.lastRun) !== JSON.stringify(b.lastRun))
  );
}
