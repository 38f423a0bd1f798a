import type { Cluster } from '@/lib/cluster/cluster';
import type { SchedulerSource } from '@/lib/cluster/source';
import type { StopChange } from '@/lib/forecast/replay';
import { toSeconds } from '@/lib/ledger/entries';
import type { QueueRecord } from '@/lib/model/records';
import { OPEN, STOPS, type Switches } from '@/lib/model/vocabulary';
import { actionAt, isOver, switchesFor } from '@/lib/stops/resource/record';

type Change = Switches & { at: number };

/** A queue's own switches at each time to come, in epoch milliseconds, at which a planned stop changes them. */
function changesOf(cluster: Cluster, source: SchedulerSource, queue: QueueRecord): Change[] {
  const now = cluster.clock.now();
  const stops = cluster.stops.covering(queue).filter((stop) => !isOver(stop, now));
  const before = stops.map(({ entries }) => entries.get(queue.id)?.memory?.before).find(Boolean);
  const base = before ?? source.queueStatus(queue).own;
  const times = stops.flatMap(({ spec }) =>
    [spec.start, spec.drainAt, spec.end].map((time) => Date.parse(time ?? '')),
  );
  return [...new Set(times.filter((at) => at > now))]
    .sort((a, b) => a - b)
    .map((at) => {
      const all = [base, ...stops.map((stop) => switchesFor(actionAt(stop, at), source.scheduler))];
      const stop = STOPS.findLast((one) => all.some((switches) => switches.stop === one)) ?? OPEN.stop;
      return { at, stop, closed: all.some(({ closed }) => closed) };
    });
}

function withAncestors({ store }: SchedulerSource, ids: string[]): QueueRecord[] {
  return [...new Set(ids.flatMap((id) => [store.queue(id) ?? [], store.ancestors(id)].flat()))];
}

export function stopChanges(cluster: Cluster, source: SchedulerSource, ids: string[]): StopChange[] {
  return withAncestors(source, ids)
    .flatMap((queue) =>
      changesOf(cluster, source, queue).map(({ at, stop }) => ({ at: toSeconds(at), queue: queue.id, stop })),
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
  const ends = stopped.map(
    (queue) => changesOf(cluster, source, queue).find((change) => !isStopped(change))?.at ?? Infinity,
  );
  return Math.max(cluster.clock.now(), ...ends);
}
