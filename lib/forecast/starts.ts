import { median } from 'd3-array';
import { remembered } from '@/lib/model/common/intern';
import { type Effort, Futures, type Present } from './futures';
import { type Percentiles, percentilesOf } from './percentiles';

export interface ReplayedStart {
  /** Seconds from now. Infinity where it never starts. */
  waits: Percentiles;
  /** Its wait in each replay. */
  each: number[];
  /** The share of replays that were cut off before it started. Those count the time that they reached, twice. */
  cutOff: number;
  /** The present jobs of its own queue that end or start first. Where there are none, those of its pool. */
  behind: { running: number; waiting: number };
}

/** When each of `targets`, by its place in `present.jobs`, is admitted. */
export function replayStarts(present: Present, targets: readonly number[], effort: Effort): ReplayedStart[] {
  const { now, jobs } = present;
  const futures = new Futures(present);
  const seen = targets.map(() => ({
    waits: [] as number[],
    running: [] as number[],
    waiting: [] as number[],
    cutOff: 0,
  }));
  const seenOf: (typeof seen)[number][] = new Array(jobs.length);
  for (const [index, job] of targets.entries()) seenOf[job] = seen[index] as (typeof seen)[number];
  const byQueue = new Map<string, ReplayedStart['behind']>();
  const queueOf = jobs.map(({ traits }) =>
    remembered(byQueue, traits.grantedBy, () => ({ running: 0, waiting: 0 })),
  );
  let round = 0;
  for (; futures.allows(effort); round++) {
    let left = targets.length;
    const pool = { running: 0, waiting: 0 };
    for (const counts of byQueue.values()) Object.assign(counts, pool);
    const count = (job: number, state: keyof typeof pool): void => {
      pool[state]++;
      (queueOf[job] as typeof pool)[state]++;
    };
    const reached = futures.play(
      {
        isDone: () => left === 0,
        ended(job) {
          if (job < jobs.length && jobs[job]?.run) count(job, 'running');
        },
        started(job, at) {
          if (job >= jobs.length) return;
          const one = seenOf[job];
          if (one?.waits.length === round) {
            const own = queueOf[job] as typeof pool;
            const { running, waiting } = own.running + own.waiting > 0 ? own : pool;
            one.waits.push(at - now);
            one.running.push(running);
            one.waiting.push(waiting);
            left--;
          }
          if (!jobs[job]?.run) count(job, 'waiting');
        },
      },
      effort,
    );
    for (const one of seen) {
      if (one.waits.length > round) continue;
      one.waits.push((reached - now) * 2);
      if (reached < Infinity) one.cutOff++;
    }
  }
  return seen.map(({ waits, running, waiting, cutOff }) => ({
    waits: percentilesOf(waits),
    each: waits,
    cutOff: cutOff > 0 && effort.isOverrun?.() ? 1 : cutOff / round,
    behind: { running: Math.round(median(running) ?? 0), waiting: Math.round(median(waiting) ?? 0) },
  }));
}
