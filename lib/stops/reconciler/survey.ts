// Finds the queues that each stop covers, and makes the status entries of those that are missing.

import type { Cluster } from '@/lib/cluster/cluster';
import type { SourceRules } from '@/lib/cluster/source-parts';
import { LIMITS } from '@/lib/model/common/limits';
import { parseQueueId } from '@/lib/model/queues/queue-id';
import type { StopEntry } from '@/lib/stops/resource/definition';
import { isOver, isSuccessor, selects, type StopRecord } from '@/lib/stops/resource/record';
import { assess, type Entries } from './assess';
import type { Move, Steps } from './steps';

/** `leftOut` counts the matching queues past the limit. */
export function idsOf(
  { sources }: Cluster,
  stop: StopRecord,
  now: number,
): { ids: string[]; leftOut: number } {
  const selecting = stop.spec.selector && !(isOver(stop, now) && stop.status.queues);
  const selected = (selecting ? sources : []).flatMap(({ store }) =>
    [...store.queues()].filter((queue) => selects(stop.spec, queue)).map(({ id }) => id),
  );
  const ids = [...new Set([...stop.entries.keys(), ...stop.named, ...selected])];
  return {
    ids: ids.slice(0, LIMITS.queuesPerSelector).sort(),
    leftOut: Math.max(0, ids.length - LIMITS.queuesPerSelector),
  };
}

/** For a queue that is missing, or whose name a newer one has taken. */
function entryOfGone(stop: StopRecord, id: string, replaced: boolean, detail: string): StopEntry | undefined {
  if (!stop.named.has(id)) return undefined;
  const earlier = stop.entries.get(id);
  const deletes = stop.spec.then === 'Delete';
  const uid = stop.spec.uids?.[id] ?? (deletes ? earlier?.uid : undefined);
  if (deletes && uid) return { id, uid, result: 'Deleted' };
  if (replaced)
    return { id, uid, result: 'Replaced', message: 'It is newer than the stop, and was left alone.' };
  return { id, uid, result: 'NotFound', message: `There is no such queue. ${detail}`.trim() };
}

/** Why the queue's watch cannot be trusted, if so. Nothing is concluded from such a watch. */
function whyUnreadable(source: SourceRules, id: string): string | undefined {
  const namespace = parseQueueId(id)?.namespace;
  const family = source.watches.queueFamily(namespace !== undefined);
  if (!family) return undefined;
  const { status, message, namespaces } = source.schedulerState.feed(family);
  if (namespace && namespaces?.includes(namespace) === false)
    return 'Sluice cannot see it: its namespace is not watched.';
  return status === 'live' || status === 'absent' ? undefined : `Sluice cannot see it: ${message ?? status}.`;
}

export function lookAt(
  cluster: Cluster,
  steps: Steps,
  id: string,
  stops: StopRecord[],
  now: number,
): { entries: Entries; move?: Move } {
  const source = cluster.sourceOf(id);
  const queue = source?.store.queue(id);
  const message = source && whyUnreadable(source, id);
  if (message) {
    const entryOf = (stop: StopRecord): StopEntry => {
      const earlier = stop.entries.get(id);
      const settled = earlier?.result === 'Deleted' || earlier?.result === 'Restored';
      return settled ? earlier : { ...earlier, id, result: 'Failed', message };
    };
    return { entries: new Map(stops.map((stop) => [stop, entryOf(stop)])) };
  }
  const gone = stops.filter((stop) => !queue || (stop.named.has(id) && isSuccessor(stop, queue)));
  const present = stops.filter((stop) => !gone.includes(stop));
  const { entries, move } =
    source && queue
      ? assess({ source, queue, steps, now }, present)
      : { entries: new Map() as Entries, move: undefined };
  const detail = source?.watches.absent ? `${source.scheduler.title} is not installed.` : '';
  for (const stop of gone) entries.set(stop, entryOfGone(stop, id, queue !== undefined, detail));
  return { entries, move };
}
