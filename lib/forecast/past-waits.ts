import type { PastWait, Traits } from './history';
import { type Percentiles, percentilesOf } from './percentiles';

const SEARCHED = 400;
const sizeClassOf = (size: number): number => Math.floor(Math.log2(size) / 2);

/** How much longer those jobs went on waiting that had waited as long as this one has. */
export class PastWaits {
  private readonly longer: PastWait[];

  constructor(
    waits: readonly PastWait[],
    private readonly job: Traits,
    private readonly waited: number,
  ) {
    this.longer = waits.slice(-SEARCHED).filter(({ seconds }) => seconds > waited);
  }

  /** Of about its size, or else of any. It can stand alone as a forecast. */
  get similar(): Percentiles | undefined {
    const alike = this.longer.filter(({ size }) => sizeClassOf(size) === sizeClassOf(this.job.size));
    return this.range(alike, 10, 100) ?? this.range(this.longer, 10, 200);
  }

  /** Of its submitter's jobs of the same size. */
  get own(): Percentiles | undefined {
    const own = this.longer.filter(
      ({ size, submitter }) => size === this.job.size && submitter === this.job.submitter,
    );
    return this.range(own, 3, 12) ?? this.similar;
  }

  get latest(): Percentiles | undefined {
    return this.range(this.longer, 3, 20);
  }

  private range(waits: PastWait[], fewest: number, most: number): Percentiles | undefined {
    return waits.length < fewest
      ? undefined
      : percentilesOf(waits.slice(-most).map(({ seconds }) => seconds - this.waited));
  }
}
