import quickselect from 'quickselect';
import { tidy } from '@/lib/model/common/quantity';
import type { UsageFigures } from '@/lib/model/ledger/usage';

export const HOUR = 3600;

/** A list of numbers that takes little memory and no work of the garbage collector. */
class Numbers<Store extends Int32Array | Float64Array> {
  private store: Store;
  private length = 0;

  constructor(private readonly make: (length: number) => Store) {
    this.store = make(8);
  }

  get values(): Store {
    return this.store.subarray(0, this.length) as Store;
  }

  push(value: number): void {
    if (this.length === this.store.length) {
      const larger = this.make(this.length * 2);
      larger.set(this.store);
      this.store = larger;
    }
    this.store[this.length++] = value;
  }
}

/** By nearest rank, so it is always a wait that some job had. */
function percentile(values: Int32Array, share: number): number | null {
  if (values.length === 0) return null;
  const rank = Math.ceil(values.length * share) - 1;
  quickselect(values as unknown as number[], rank);
  return values[rank] as number;
}

/** One row of a report while it is summed. Amounts are times seconds. */
export class Sums {
  held = 0;
  borrowed = 0;
  lost = 0;
  cost = 0;
  unpriced = 0;
  quota: number | undefined;
  hidesBorrowing = false;
  soleJobs = 0;
  readonly jobKeys = new Numbers((length) => new Float64Array(length));
  readonly waits = new Numbers((length) => new Int32Array(length));
  /** What was held on each of the report's days. */
  readonly daily: Float64Array;

  constructor(days: number) {
    this.daily = new Float64Array(days);
  }

  get jobs(): number {
    const keys = this.jobKeys.values.sort();
    let count = this.soleJobs;
    for (let index = 0; index < keys.length; index++) if (keys[index] !== keys[index + 1]) count++;
    return count;
  }

  figures({ priced, daily }: { priced: boolean; daily: boolean }): UsageFigures {
    const waits = this.waits.values;
    return {
      hours: this.held / HOUR,
      borrowedHours: this.hidesBorrowing ? null : this.borrowed / HOUR,
      lostHours: this.lost / HOUR,
      quotaHours: this.quota === undefined ? undefined : this.quota / HOUR,
      jobs: this.jobs,
      waitSeconds: { p50: percentile(waits, 0.5), p90: percentile(waits, 0.9) },
      cost: priced ? tidy(this.cost / HOUR) : undefined,
      unpricedHours: priced ? this.unpriced / HOUR : undefined,
      daily: daily ? Array.from(this.daily, (held) => held / HOUR) : undefined,
    };
  }
}
