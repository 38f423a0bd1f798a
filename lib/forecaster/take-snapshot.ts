import type { Cluster } from '@/lib/cluster/cluster';
import type { SchedulerSource } from '@/lib/cluster/source';
import type { Pool } from '@/lib/forecast/admission';
import { inSlices } from '@/lib/kube/slices';
import { toSeconds } from '@/lib/ledger/entries';
import { remembered } from '@/lib/model/common/intern';
import type { QueueRecord, WorkRecord } from '@/lib/model/records';
import { holdsQuota } from '@/lib/model/vocabulary';
import { isService } from '@/lib/schedulers/shared/owners';
import { stopChanges } from './planned-stops';
import { seriesOf, type Snapshot, traitsOf } from './snapshot';

/** The queues that are forecast together. */
export interface Group {
  key: string;
  pool: Pool | undefined;
  queues: string[];
}

export function grantorOf({ store }: SchedulerSource, id: string): string {
  const queue = store.queue(id);
  return (queue?.feedsParent ? queue.parent : undefined) ?? id;
}

export function groupOf(source: SchedulerSource, queue: QueueRecord): Group {
  const pool = source.driver.admission?.poolOf(queue);
  if (pool) return { key: pool.key, pool, queues: pool.queues };
  const key = grantorOf(source, queue.id);
  const feeders = source.store.children(key).filter(({ feedsParent }) => feedsParent);
  return { key, pool, queues: feeders.length > 0 ? feeders.map(({ id }) => id) : [queue.id] };
}

export type Taken = Omit<Snapshot, 'source'> & { places: Map<string, number> };

/** It gives way to the stream as it goes, so it may mix two moments a few milliseconds apart. */
export async function takeSnapshot(
  cluster: Cluster,
  source: SchedulerSource,
  { pool, queues }: Group,
): Promise<Taken> {
  const { store, driver } = source;
  const now = cluster.clock.now();
  const taken: Taken = {
    ...{ now: toSeconds(now), pool, queues, stops: stopChanges(cluster, source, queues), places: new Map() },
    ...{ kinds: [], work: { kind: [], submitted: [], rankedAt: [], since: [], notBefore: [] } },
  };
  const [kinds, numbers] = [new Map<string, number>(), new Map<unknown, number>()];
  const add = (work: WorkRecord): void => {
    const { queue, priority, requests, booked, namespace, user, limitSeconds, lastRun } = work;
    const holds = holdsQuota(work.state);
    if (!holds && (work.state !== 'pending' || !work.rankedAt)) return;
    const request = driver.admission?.requestOf(work) ?? { queue, priority, requests };
    const shared = [request.requests, request.needs, booked].map((part) =>
      remembered(numbers, part, () => numbers.size),
    );
    const [grantedBy, service] = [work.heldIn ?? grantorOf(source, queue), isService(work)];
    const key = [
      request.queue,
      grantedBy,
      namespace,
      request.priority,
      limitSeconds,
      service,
      shared,
      seriesOf(work),
      user,
    ].join(' ');
    const kind = remembered(kinds, key, () => {
      const traits = traitsOf({ ...work, service }, { queue, grantedBy, namespace, user });
      return taken.kinds.push({ request, traits, booked }) - 1;
    });
    taken.places.set(work.uid, taken.work.kind.push(kind) - 1);
    taken.work.submitted.push(toSeconds(work.createdAt));
    taken.work.rankedAt.push(toSeconds(work.rankedAt ?? work.createdAt));
    taken.work.since.push(holds ? toSeconds(lastRun?.since ?? work.admittedAt ?? now) : NaN);
    taken.work.notBefore.push(request.notBefore ?? NaN);
  };
  function* allWork(): Generator<WorkRecord> {
    for (const id of queues) for (const work of store.workOf(id)) if (work.queue === id) yield work;
  }
  await inSlices(allWork(), add);
  return taken;
}
