// What a queue's row says of the stops on it.

import { isoTime } from '@/lib/model/common/clock';
import { compareNames } from '@/lib/model/common/words';
import type { Queue, StoppedBy } from '@/lib/model/queues/queue';
import type { QueueRecord } from '@/lib/model/records';
import { OPEN, sameSwitches } from '@/lib/model/vocabulary';
import { briefOf, isOver, type StopRecord } from '@/lib/stops/resource/record';
import type { Located } from '@/lib/viewer/context';
import { endOfWindows } from './windows';

const STOPS_PER_QUEUE = 5;

interface Link {
  queue: QueueRecord;
  stop: StopRecord;
}

function endOfStops(links: Link[], now: number): string | undefined {
  // The leader's clock may be ahead of this one.
  const windows = links.map(({ stop: { spec, status } }) =>
    status.phase === 'Active' ? { end: spec.end } : spec,
  );
  const end = endOfWindows(windows, now);
  return end > now && end < Infinity ? isoTime(end) : undefined;
}

function goesBackToOpen({ queue, stop }: Link): boolean {
  const memory = stop.entries.get(queue.id)?.memory;
  return memory !== undefined && sameSwitches(memory.before, OPEN);
}

export function stopsOf(
  { cluster, source, queue, access }: Located,
  stoppedBy: StoppedBy | undefined,
): Pick<Queue, 'stops' | 'stoppedBy'> {
  const now = cluster.clock.now();
  const line = [queue, ...source.store.ancestors(queue.id)];
  const links = line
    .flatMap((member) => cluster.stops.covering(member).map((stop) => ({ queue: member, stop })))
    .filter((link) => !isOver(link.stop, now) && (access.discloses || access.seesQueue(source, link.queue)))
    .filter(
      (link) => link.stop.entries.get(link.queue.id)?.result !== 'Unsupported' || link.stop.spec.drainAt,
    );
  if (links.length === 0) return { stoppedBy };

  const opensByItself = line.every(
    (member) =>
      sameSwitches(source.queueStatus(member).own, OPEN) ||
      links.some((link) => link.queue === member && goesBackToOpen(link)),
  );
  const stops = links
    .filter((link) => links.find(({ stop }) => stop === link.stop) === link)
    .map((link) =>
      access.seesQueue(source, link.queue)
        ? { ...briefOf(link.stop), inheritedFrom: link.queue === queue ? undefined : link.queue.id }
        : // A stop is named after its queue.
          { ...briefOf(link.stop), name: link.stop.uid },
    )
    .sort((a, b) => a.start.localeCompare(b.start) || compareNames(a.name, b.name));
  return {
    stops: stops.slice(0, STOPS_PER_QUEUE),
    stoppedBy: stoppedBy && { ...stoppedBy, until: opensByItself ? endOfStops(links, now) : undefined },
  };
}
