import { quantileSorted } from 'd3-array';

/** The 10th, 50th and 90th. */
export type Percentiles = [number, number, number];
export const LEVELS: Percentiles = [0.1, 0.5, 0.9];

export function percentilesOf(values: ArrayLike<number>): Percentiles {
  const sorted = Float64Array.from(values).sort() as unknown as number[];
  // Between a number and Infinity there is nothing to interpolate.
  return LEVELS.map((level) => quantileSorted(sorted, level) ?? NaN).map((value) =>
    Number.isNaN(value) ? Infinity : value,
  ) as Percentiles;
}

/** Errors are judged on this scale, on which an hour matters for a short wait and not for a long one. */
export const toLog = (seconds: number): number => Math.log(seconds + 60);
export const fromLog = (value: number): number => Math.max(0, Math.exp(value) - 60);

/** The pinball loss, which the true percentile keeps lowest. */
export function lossOf(level: number, forecast: number, actual: number): number {
  return (actual - forecast) * (actual < forecast ? level - 1 : level);
}
