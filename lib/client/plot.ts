// Paths for charts whose view box is one unit wide for each step, and HEIGHT high.

export type Points = readonly (number | null)[];

export const HEIGHT = 100;

export function peak(...series: Points[]): number {
  return Math.max(0, ...series.flat().map((value) => value ?? 0));
}

/** The next of 2, 4, 6, 8, 10, 20, 40 … so that half of it is a whole number too. */
export function roundTop(value: number): number {
  const unit = 2 * 10 ** Math.max(0, Math.floor(Math.log10(Math.max(value, 1))));
  return Math.max(1, Math.ceil(value / unit)) * unit;
}

/** A value holds for its whole step. A `null` breaks the line, so that a gap is never drawn as zero. */
export function stepPaths(points: Points, top: number): { line: string; area: string } {
  let [line, area] = ['', ''];
  for (const [step, value] of points.entries()) {
    if (value === null) continue;
    const y = Math.round(HEIGHT * (1 - value / top) * 10) / 10;
    const [opens, closes] = [points[step - 1], points[step + 1]].map((next) => (next ?? null) === null);
    line += `${opens ? `M${step} ${y}` : `V${y}`}h1`;
    area += `${opens ? `M${step} ${HEIGHT}` : ''}V${y}h1${closes ? `V${HEIGHT}Z` : ''}`;
  }
  return { line, area };
}
