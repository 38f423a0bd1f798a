// The tables, as Kysely sees them. Times are whole seconds since 1970, and text that holds a structure is JSON.

import type { Generated, Kysely } from 'kysely';
import type { QueueState, WorkState } from '@/lib/model/vocabulary';

/** The `until` of a period that has not ended. It is not null, so that one index finds all that reach a day. */
export const OPEN = 253_402_300_799;

type Flag = 0 | 1;

export interface Tables {
  /** One scheduler in one cluster. */
  sources: {
    id: Generated<number>;
    cluster: string;
    scheduler: string;
    /** The one process that may write, until `writer_until`. */
    writer: string;
    writer_until: number;
    /** The `order` of the last entry that was written. */
    written: number;
    /** It has sent work to other clusters. */
    manager: Flag;
    generated_until: number | null;
  };
  /** When a source was being recorded. The rest are gaps. */
  watches: { source: number; since: number; until: number };
  accounts: {
    id: Generated<number>;
    source: number;
    digest: string;
    queue: string;
    granted_by: string;
    namespace: string;
    user_name: string;
    flavor: string;
    labels: string;
    is_copy: Flag;
    used_at: number;
  };
  resources: { source: number; name: string };
  /** One row for each workload. */
  jobs: {
    id: Generated<number>;
    source: number;
    uid: string;
    account: number;
    state: WorkState;
    created_at: number;
    finished_at: number | null;
    deleted_at: number | null;
    details: string;
    timeline: string;
  };
  periods: {
    job: number;
    number: number;
    source: number;
    account: number;
    run_since: number;
    since: number;
    until: number;
    amounts: string;
    wait: number | null;
    /** The same for all the workloads of one job, such as a service's replicas. */
    job_key: number;
    /** The job has ended, and has no other period with the same resources. */
    sole: Flag;
    estimated: Flag;
  };
  evictions: {
    job: number;
    at: number;
    source: number;
    account: number;
    reason: string;
    /** Set for a preemption. */
    cause: string | null;
    by_uid: string | null;
    by_queue: string | null;
    /** Amount times seconds, by resource. */
    lost: string | null;
    estimated: Flag;
  };
  queue_states: { source: number; queue: string; since: number; state: QueueState | 'deleted' };
  queue_quotas: { source: number; queue: string; since: number; quota: string };
  /** The highest and the last figures in a step of `step` seconds. A step in which nothing changed has no row. */
  queue_samples: {
    source: number;
    queue: string;
    step: number;
    at: number;
    peak_pending: number;
    peak_admitted: number;
    peak_use: number | null;
    pending: number;
    admitted: number;
    quota_use: number | null;
  };
  /** A sample of the forecasts, kept to judge and correct later ones. `trial` is what one was made from. */
  forecasts: {
    source: number;
    uid: string;
    queue: string;
    granted_by: string;
    made_at: number;
    earliest: number;
    latest: number;
    trial: string;
  };
  /** A cache: a past UTC day's periods, packed. A day that is complete has a row whose `resource` is empty. */
  days: { source: number; day: number; resource: string; pieces: Uint8Array };
}

export type Database = Kysely<Tables>;

export const flag = (value: boolean | undefined): Flag => (value ? 1 : 0);
