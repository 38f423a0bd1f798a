import type { Booked } from '@/lib/model/records';
import type { AdmissionModel, Request } from './admission';

/** A job of a trace. Times are seconds since 1970. */
export interface TraceJob extends Request {
  name: string;
  user?: string | undefined;
  submitted: number;
  runSeconds: number;
  limitSeconds?: number | undefined;
}

export interface SimulatedJob {
  /** Its first admission. Undefined if it never starts, and `neverStarts` then says why. */
  started: number | undefined;
  finished: number | undefined;
  neverStarts?: string | undefined;
  grantedBy: string | undefined;
  /** Each run but the last ended in a preemption, and the next began again from the start. */
  runs: { since: number; until: number; booked: Booked }[];
  /** The 10th, 50th and 90th percentile of its wait, as forecast on its arrival. Undefined where that declined. */
  forecast?: [number, number, number] | undefined;
}

export interface SimulationOptions {
  forecasts?: boolean | undefined;
  /** Called after each arrival, with how many there have been. */
  progress?: ((arrived: number) => void) | undefined;
}

/** Results are in the order of `jobs`. Of jobs submitted in the same second, the earlier in the list comes first. */
export declare function simulate(model: AdmissionModel, jobs: readonly TraceJob[], options?: SimulationOptions): SimulatedJob[];
