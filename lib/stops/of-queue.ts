// What a queue's row says of the stops on it.

import { isoTime } from '@/lib/model/common/clock';
import { compareNames } from '@/lib/model/common/words';
import type { Queue, StoppedBy } from '@/lib/model/queues/queue';
import type { QueueRecord } from '@/lib/model/records';
import { OPEN, sameSwitches } from '@/lib/model/vocabulary';
import { briefOf, isOver, type StopRecord } from '@/lib/stops/resource/record';
import type { Located } from '@/lib/viewer/context';

const STOPS_PER_QUEUE = 5;

interface Link {
  queue: QueueRecord;
  stop: StopRecord;
}

/** When the queue's stops end. Windows that touch or overlap count as one. */
function endOfWindows(links: Link[], now: number): string | undefined {
  const windows = links.map(({ stop }) => briefOf(stop)).sort((a, b) => a.start.localeCompare(b.start));
  let end = now;
  for (const { phase, start, until } of windows) {
    if (phase !== 'Active' && Date.parse(start) > end) continue;
    if (!until) return undefined;
    end = Math.max(end, Date.parse(until));
  }
  return end > now ? isoTime(end) : undefined;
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
    stoppedBy: stoppedBy && { ...stoppedBy, until: opensByItself ? endOfWindows(links, now) : undefined },
  };
}
