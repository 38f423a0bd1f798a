import { group, sort, sum } from 'd3-array';
import type { Percentiles } from './percentiles';

interface InLine {
  queue: string;
  /** Its wait in each replay. */
  each: number[];
  forecast: { waits: Percentiles };
}

function sortWithin(run: InLine[]): void {
  const sorted = [0, 1, 2].map((level) => sort(run.map(({ forecast }) => forecast.waits[level] as number)));
  for (const [place, { forecast }] of run.entries())
    forecast.waits = sorted.map((waits) => waits[place]) as Percentiles;
}

/**
 * Each job's forecast is blended with its own past waits, which can put it before one that starts first in every
 * replay. Such jobs trade their forecasts back into that order.
 */
export function keepOrder(jobs: InLine[]): void {
  for (const line of group(jobs, ({ queue }) => queue).values()) {
    const runs: InLine[][] = [];
    for (const job of sort(line, ({ each }) => sum(each))) {
      const run = runs.at(-1);
      if (run?.at(-1)?.each.every((wait, replay) => wait <= (job.each[replay] as number))) run.push(job);
      else runs.push([job]);
    }
    runs.forEach(sortWithin);
  }
}
