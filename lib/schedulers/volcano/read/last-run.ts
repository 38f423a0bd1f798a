// Volcano's admission only reserves room in a queue, and may last for hours without a node. So a run is the time for
// which pods are on nodes, as in a queue's `allocated`.

import { interner } from '@/lib/model/common/intern';
import type { Amounts } from '@/lib/model/common/quantity';
import type { Booked, LastRun } from '@/lib/model/records';
import { isUnfinished, type WorkState } from '@/lib/model/vocabulary';
import type { GroupPart } from './group';
import { beyond, first, type Holding, totalOf } from './holding';
import type { JobPart } from './job';

const shareBooked = interner<Booked>();
export const book = (amounts: Amounts): Booked => shareBooked([['', amounts]]);

/** From the job's status alone, which dates each change in its running pods. */
export function lastRunOfJob(job: JobPart, state: WorkState): LastRun | undefined {
  const { phases, since, pods, requests } = job;
  const finishedAt = isUnfinished(state) ? undefined : (phases?.runningUntil ?? since);
  if (!phases) return finishedAt ? { holding: false, finishedAt } : undefined;
  const isRunning = job.facts.phase === 'Running';
  const running = !isRunning ? 0 : phases.uncounted ? job.minAvailable : job.running;
  return {
    holding: running > 0,
    booked: book(running > 0 ? beyond(totalOf(first(pods, running)), {}) : requests),
    since: phases.runningSince,
    sinceMoves: true,
    changedAt: since,
    until: running > 0 ? undefined : (phases.runningUntil ?? since),
    finishedAt,
  };
}

/** A PodGroup dates neither its end nor a change in its pods. */
export function lastRunOfGroup(group: GroupPart, state: WorkState, holding: Holding): LastRun | undefined {
  const placed = state === 'admitted' ? beyond(holding.booked, holding.reserved) : {};
  if (Object.keys(placed).length === 0) return undefined;
  return { holding: true, booked: book(placed), since: group.scheduledAt, sinceMoves: true };
}
