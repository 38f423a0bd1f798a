import type { Cluster } from '@/lib/cluster/cluster';
import type { SchedulerSource } from '@/lib/cluster/source';
import type { StopChange } from '@/lib/forecast/replay';
import { toSeconds } from '@/lib/ledger/entries';
import type { QueueRecord } from '@/lib/model/records';
import type { StopAction } from '@/lib/model/stops/vocabulary';
import type { Switches } from '@/lib/model/vocabulary';
import { strictest } from '@/lib/stops/reconciler/rule';
import { firstAction, isOver, selects, switchesFor } from '@/lib/stops/resource/record';
import { projectedWindows } from '@/lib/stops/schedules/windows';

type Change = Switches & { at: number };
/** In epoch milliseconds, and infinite where a stop has no such time. */
type Planned = { action: StopAction; start: number; drainAt: number; end: number };

/** Rises with each change to a stop or a schedule. */
export function plansRevision({ stops, schedules }: Cluster): number {
  return stops.revision + schedules.revision;
}

/** The windows on a queue that have no stop yet. */
function scheduledOn({ schedules }: Cluster, queue: QueueRecord, now: number): Planned[] {
  return schedules
    .all()
    .filter(({ spec: { template } }) => template.queues?.includes(queue.id) || selects(template, queue))
    .flatMap((schedule) => {
      const action = firstAction(schedule.spec.template);
      return projectedWindows(schedule, now).map(({ start, drainAt = Infinity, end }) => ({
        action,
        start,
        drainAt,
        end,
      }));
    });
}

/** A queue's own switches at each time to come, in epoch milliseconds, at which a planned stop changes them. */
function* changesOf(cluster: Cluster, source: SchedulerSource, queue: QueueRecord): Generator<Change> {
  const now = cluster.clock.now();
  const stops = cluster.stops.covering(queue).filter((stop) => !isOver(stop, now));
  const before = stops.map(({ entries }) => entries.get(queue.id)?.memory?.before).find(Boolean);
  const base = before ?? source.queueStatus(queue).own;
  const planned = [
    ...stops.map(({ spec }) => ({
      action: firstAction(spec),
      start: Date.parse(spec.start ?? '') || -Infinity,
      drainAt: Date.parse(spec.drainAt ?? '') || Infinity,
      end: Date.parse(spec.end ?? '') || Infinity,
    })),
    ...scheduledOn(cluster, queue, now),
  ];
  const times = planned.flatMap(({ start, drainAt, end }) => [start, drainAt, end]);
  for (const at of [...new Set(times.filter((time) => time > now && time < Infinity))].sort(
    (a, b) => a - b,
  )) {
    const asked = planned
      .filter(({ start, end }) => start <= at && at < end)
      .map(({ action, drainAt }) => switchesFor(drainAt <= at ? 'drain' : action, source.scheduler));
    yield { at, ...strictest(base, ...asked) };
  }
}

function withAncestors({ store }: SchedulerSource, ids: string[]): QueueRecord[] {
  return [...new Set(ids.flatMap((id) => [store.queue(id) ?? [], store.ancestors(id)].flat()))];
}

export function stopChanges(cluster: Cluster, source: SchedulerSource, ids: string[]): StopChange[] {
  return withAncestors(source, ids)
    .flatMap((queue) =>
      [...changesOf(cluster, source, queue)].map(({ at, stop }) => ({
        at: toSeconds(at),
        queue: queue.id,
        stop,
      })),
    )
    .sort((a, b) => a.at - b.at);
}

/** When neither the queue nor any above it is stopped any more, in epoch milliseconds. Infinity if nothing plans that. */
export function reopensAt(
  cluster: Cluster,
  source: SchedulerSource,
  id: string,
  closeStops: boolean,
): number {
  const isStopped = ({ stop, closed }: Switches): boolean => stop !== 'none' || (closeStops && closed);
  const stopped = withAncestors(source, [id]).filter((queue) => isStopped(source.queueStatus(queue).own));
  const ends = stopped.map((queue) => {
    for (const change of changesOf(cluster, source, queue)) if (!isStopped(change)) return change.at;
    return Infinity;
  });
  return Math.max(cluster.clock.now(), ...ends);
}
