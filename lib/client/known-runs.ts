// Each poll may reach another replica. One can be a moment behind, and without stored records it knows only its own runs.

import type { WorkRun } from '@/lib/model/actions/workload-action';

export interface KnownRun {
  run: WorkRun;
  /** How many answers in a row have lacked it. */
  misses: number;
}

/** After this many, the replica that had the run is gone. */
export const MAX_MISSES = 10;

export function handled({ done, skipped, failed, unconfirmed }: WorkRun): number {
  return done + skipped + failed + unconfirmed;
}

/** Of two accounts of one run, the later. */
export function furthest(known: WorkRun | undefined, told: WorkRun): WorkRun {
  return known && !told.finishedAt && (known.finishedAt || handled(known) > handled(told)) ? known : told;
}

/** Newest first. */
export function mergeRuns(known: KnownRun[], told: WorkRun[]): KnownRun[] {
  const runs = new Map(known.map(({ run, misses }) => [run.id, { run, misses: misses + 1 }]));
  for (const run of told) runs.set(run.id, { run: furthest(runs.get(run.id)?.run, run), misses: 0 });
  return [...runs.values()]
    .filter(({ misses }) => misses <= MAX_MISSES)
    .sort((a, b) => b.run.startedAt.localeCompare(a.run.startedAt) || a.run.id.localeCompare(b.run.id));
}
