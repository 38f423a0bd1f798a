// The `proportion` plugin divides the cluster anew in each cycle, and publishes the result only as a metric.
// https://github.com/volcano-sh/volcano/blob/v1.16.0-alpha.1/pkg/scheduler/plugins/proportion/proportion.go

/** One queue's claim on one resource. */
export interface Claim {
  weight: number;
  /** What its pods ask for, placed or not, within its capability. */
  demand: number;
  guarantee: number;
}

const HALVINGS = 60;

/** By weight, but no more than a queue asks for and no less than its guarantee. The rest goes to the others. */
export function weightedShares(total: number, claims: Claim[]): number[] {
  const at = (level: number): number[] =>
    claims.map(({ weight, demand, guarantee }) => Math.max(guarantee, Math.min(demand, weight * level)));
  let [low, high] = [0, total];
  for (let step = 0; step < HALVINGS; step++) {
    const level = (low + high) / 2;
    if (at(level).reduce((sum, share) => sum + share, 0) > total) high = level;
    else low = level;
  }
  return at(high);
}
