import type { Cluster } from '@/lib/cluster/cluster';
import { messageOf, unless } from '@/lib/kube/errors';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import { DAY_MS } from '@/lib/model/common/clock';
import type { StopRecord } from '@/lib/stops/resource/record';
import { type HasStepped, recordsOf } from './events';

// Outlasts an outage in which nobody holds the Lease, so that the next leader records what the last one missed.
const KEPT_MS = DAY_MS;

async function add({ actions }: Cluster, record: ActionRecord): Promise<void> {
  if (!actions.get(record.name)) await unless(actions.add(record), 'conflict');
}

/** For a change that has been made. A failure is only logged, because the leader writes the same record. */
export async function recordNow(cluster: Cluster, record: ActionRecord): Promise<string | undefined> {
  try {
    await add(cluster, record);
    return record.name;
  } catch (error) {
    cluster.logger.warn(
      { action: record.name, cause: messageOf(error) },
      'could not record a change to a stop',
    );
    return undefined;
  }
}

/** A step on a queue above counts too, since a queue may follow its parent. */
function stepsOf(cluster: Cluster, { name, createdAt, entries }: StopRecord): HasStepped {
  return (id, way) =>
    [entries.get(id), ...(cluster.sourceOf(id)?.store.ancestors(id) ?? [])]
      .flatMap((queue) => (queue?.uid ? cluster.actions.ofQueue(queue.uid) : []))
      .some(
        ({ stop, action, requestedAt }) =>
          stop === name &&
          (action === 'restore') === (way === 'out') &&
          Date.parse(requestedAt) >= Date.parse(createdAt),
      );
}

/** Records what happens to the stops themselves, whoever does it. */
export class StopHistory {
  private changes: { before: StopRecord | undefined; after: StopRecord | undefined; at: number }[] = [];

  constructor(private readonly cluster: Cluster) {
    const note = (before: StopRecord | undefined, after: StopRecord | undefined): void => {
      const at = cluster.clock.now();
      // Most versions only update the status. Steps are looked up later, when their records have arrived.
      if (recordsOf(before, after, at, () => false).length > 0) this.changes.push({ before, after, at });
    };
    for (const stop of cluster.stops.all()) note(undefined, stop);
    cluster.stops.listen(note);
  }

  /** Only the leader writes. A change whose record cannot be written stays for the next pass. */
  async record(leads: () => boolean): Promise<void> {
    const { cluster } = this;
    if (!leads()) this.changes = this.changes.filter(({ at }) => cluster.clock.now() - at < KEPT_MS);
    for (let next = this.changes[0]; next && leads(); next = this.changes[0]) {
      const { before, after, at } = next;
      const stepped = after ? stepsOf(cluster, after) : () => false;
      for (const record of recordsOf(before, after, at, stepped)) await add(cluster, record);
      this.changes.shift();
    }
  }
}
