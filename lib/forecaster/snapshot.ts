// A pool's unfinished work, in a form that is cheap to send to another thread. Times are seconds since 1970.

import type { Pool, Request } from '@/lib/forecast/admission';
import type { StopChange } from '@/lib/forecast/replay';
import { sizeOf, type Traits } from '@/lib/forecast/history';
import type { JobDetails } from '@/lib/ledger/entries';
import type { SourceKey } from '@/lib/ledger/requests';
import { type Booked, shownAs } from '@/lib/model/records';

/** What alike workloads share. */
export interface WorkKind {
  request: Request;
  traits: Traits;
  booked: Booked | undefined;
}

export interface Snapshot {
  source: SourceKey;
  now: number;
  /** Undefined where admission is not modelled. */
  pool: Pool | undefined;
  /** The ids of the queues whose work this is. */
  queues: string[];
  stops: StopChange[];
  kinds: WorkKind[];
  /** For each workload: its place in `kinds`, and its times. NaN where it has none. */
  work: Record<'kind' | 'submitted' | 'rankedAt' | 'since' | 'notBefore', number[]>;
}

type Described = Pick<
  JobDetails,
  'kind' | 'name' | 'owner' | 'topOwner' | 'createdBy' | 'requests' | 'limitSeconds' | 'service'
>;
type Placed = { queue: string; grantedBy: string; namespace: string; user?: string | undefined };

/** A number or a generated suffix tells the jobs of one series apart. */
const SUFFIX = /(-(\d+|[b-df-hj-np-tv-xz2-9]{5}|[\da-f]{8,}))+$/;

export function seriesOf(job: Described): string {
  return job.createdBy?.name ?? shownAs(job).name.replace(SUFFIX, '');
}

export function traitsOf(job: Described, { queue, grantedBy, namespace, user }: Placed): Traits {
  const { requests, limitSeconds, service = false } = job;
  const submitter = user ? `${namespace}/${user}` : namespace;
  return {
    queue,
    grantedBy,
    submitter,
    series: seriesOf(job),
    requests,
    size: sizeOf(requests),
    limitSeconds,
    service,
  };
}
