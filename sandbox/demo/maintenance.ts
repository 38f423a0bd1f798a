import type { KubeClient } from '@/lib/kube/client';
import { apiVersionOf } from '@/lib/kube/types';
import { HOUR_MS } from '@/lib/model/common/clock';
import { QUEUE_STOPS_RESOURCE } from '@/lib/stops/resource/definition';

/** A window for the schedule to show, far enough off to leave the demo alone. It needs QueueStops and Kueue. */
export async function planMaintenance(kube: KubeClient): Promise<void> {
  const inHours = (hours: number): string =>
    new Date((Math.ceil(Date.now() / HOUR_MS) + hours) * HOUR_MS).toISOString();
  await kube.create(QUEUE_STOPS_RESOURCE, {
    apiVersion: apiVersionOf(QUEUE_STOPS_RESOURCE),
    kind: 'QueueStop',
    metadata: { name: 'gpu-drivers' },
    spec: {
      queues: ['clusterqueue:llm-pretraining'],
      action: 'Hold',
      reason: 'GPU driver upgrade',
      start: inHours(8),
      drainAt: inHours(12),
      end: inHours(20),
    },
  });
}
