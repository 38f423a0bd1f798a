import type { Pool, Request } from '@/lib/forecast/admission';
import type { Declined, Forecast, Outlook } from '@/lib/model/forecast/forecast';
import type { WaitEstimate } from '@/lib/model/quota/change';
import type { WorkRecord } from '@/lib/model/records';
import type { WhyCode } from '@/lib/model/workloads/why';

/** Work that has not been submitted. Its namespace picks the past jobs that it is compared with. */
export interface NewWork extends Request {
  namespace: string;
}

export interface OutlookRequest {
  /** The queues that are stopped, with those below them. */
  queues: string[];
  /** When they stop taking work, in epoch milliseconds. The default is now. */
  from?: number | undefined;
  /** Whether the work that waits by then still starts, as under a Close on Kueue. */
  backlogRuns: boolean;
  /** Asks for `atDrain`, in place of `emptyAt`. */
  drainAt?: number | undefined;
}

/** One source's forecasts. lib/forecaster makes them, in another thread. No promise here rejects. */
export interface Forecasts {
  /** Why waiting work, with this reason to wait, gets no forecast. */
  obstacleTo(work: WorkRecord, why: WhyCode | undefined): Declined | undefined;
  /** For other waiting work: the latest that was made, if it still holds. */
  of(work: WorkRecord): Forecast | undefined;
  /** Makes those that are missing or old. Resolves to whether there is any new one. */
  learn(work: WorkRecord[]): Promise<boolean>;
  ofNewWork(work: NewWork): Promise<Forecast>;
  /** By replays alone, with `pool` in place of the present setup. Past waits know nothing of that. */
  waitsUnder(pool: Pool, work: WorkRecord[]): Promise<WaitEstimate[]>;
  outlook(request: OutlookRequest): Promise<Outlook>;
}
