import { type Amounts, tidy } from '../common/quantity';
import type { WorkRecord } from '../records';
import { COUNTED_STATES, type Counts, holdsQuota, isUnfinished, noCounts } from '../vocabulary';

/** A larger request is a mistake, and would cost a running sum its precision for good. */
const MOST_GPUS = 1e6;

/** Whole devices of any vendor. MIG slices, shares and GPU memory cannot be added to those. */
export function isGpu(resource: string): boolean {
  return resource === 'gpu' || resource.endsWith('/gpu');
}

function gpusIn(amounts: Amounts): number {
  let gpus = 0;
  for (const resource in amounts) if (isGpu(resource)) gpus += amounts[resource] ?? 0;
  return gpus;
}

/** Unfinished work by state: how many workloads, and how many GPUs they hold or else ask for. */
export interface WorkSums {
  counts: Counts;
  gpus: Counts;
}

export function noSums(): WorkSums {
  return { counts: noCounts(), gpus: noCounts() };
}

/** Adds `part` to `total` in place, or takes it out. */
export function addSums(total: WorkSums, part: WorkSums, sign: 1 | -1 = 1): WorkSums {
  for (const state of COUNTED_STATES) {
    total.counts[state] += sign * part.counts[state];
    total.gpus[state] = tidy(total.gpus[state] + sign * part.gpus[state]);
  }
  return total;
}

/** Adds one workload to the sums, or takes it out. */
export function sumInto({ counts, gpus }: WorkSums, work: WorkRecord, sign: 1 | -1): void {
  const { state, booked = [], requests } = work;
  if (!isUnfinished(state)) return;
  const own = holdsQuota(state) ? booked.reduce((sum, [, held]) => sum + gpusIn(held), 0) : gpusIn(requests);
  counts[state] += sign;
  if (Math.abs(own) <= MOST_GPUS) gpus[state] = tidy(gpus[state] + sign * own);
}
