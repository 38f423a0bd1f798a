// What an uninstall must handle besides deleting: QueueStop finalizers, and the queues that stay stopped.

import { Cluster } from '@/lib/cluster/cluster';
import type { KubeClient } from '@/lib/kube/client';
import { unless } from '@/lib/kube/errors';
import { SILENT } from '@/lib/model/common/logger';
import { compareNames } from '@/lib/model/common/words';
import type { QueueState } from '@/lib/model/vocabulary';
import { QUEUE_STOPS_RESOURCE } from '@/lib/stops/resource/definition';
import { ABANDONED, RESTORE_FINALIZER, SCHEDULE_FINALIZER } from '@/lib/stops/resource/record';

const STOPPED: readonly QueueState[] = ['draining', 'drained', 'held', 'closing', 'closed'];
const READ_MS = 120_000;

/**
 * Frees every stop of its finalizer, and marks it so that a Sluice that is still running neither puts the
 * finalizer back nor opens the queues. Resolves to how many there were.
 */
export async function abandonStops(client: KubeClient): Promise<number> {
  const stops = (await unless(client.list(QUEUE_STOPS_RESOURCE), 'notFound')) ?? [];
  for (const { metadata } of stops) {
    const finalizers = (metadata.finalizers ?? []).filter(
      (one) => one !== RESTORE_FINALIZER && one !== SCHEDULE_FINALIZER,
    );
    const patch = { metadata: { finalizers, annotations: { [ABANDONED]: 'true' } } };
    await unless(client.patch(QUEUE_STOPS_RESOURCE, metadata, patch), 'notFound');
  }
  return stops.length;
}

export interface StillStopped {
  queues: { id: string; state: QueueState }[];
  /** Why the list may be incomplete. */
  gaps: string[];
}

/** Read from the cluster itself. It closes the client. */
export async function stillStopped(client: KubeClient): Promise<StillStopped> {
  const cluster = new Cluster({ name: '', client, logger: SILENT, commandNamespace: '' });
  cluster.start();
  await cluster.until(() => cluster.sources.every(({ watches }) => watches.settled), READ_MS);
  const queues = cluster.sources.flatMap((source) =>
    [...source.store.queues()].flatMap((queue) => {
      const { state, inheritedFrom } = source.queueStatus(queue);
      return STOPPED.includes(state) && !inheritedFrom ? [{ id: queue.id, state }] : [];
    }),
  );
  const gaps = cluster.sources
    .filter((source) => !source.watches.absent && !source.watches.knowsAllQueues)
    .map((source) => source.describe().message ?? `${source.scheduler.title} could not be read.`);
  cluster.stop();
  return { queues: queues.sort((a, b) => compareNames(a.id, b.id)), gaps };
}
