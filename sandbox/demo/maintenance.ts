import type { KubeClient } from '@/lib/kube/client';
import { apiVersionOf } from '@/lib/kube/types';
import { HOUR_MS } from '@/lib/model/common/clock';
import { localZone } from '@/lib/model/common/time-zone';
import { QUEUE_STOPS_RESOURCE } from '@/lib/stops/resource/definition';
import { SCHEDULE_KIND, SCHEDULES_RESOURCE } from '@/lib/stops/resource/schedule-definition';

/** A window and a weekly schedule for the Schedule page to show, far enough off to leave the demo alone. They need Kueue. */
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
  await kube.create(SCHEDULES_RESOURCE, {
    apiVersion: apiVersionOf(SCHEDULES_RESOURCE),
    kind: SCHEDULE_KIND,
    metadata: { name: 'node-patching' },
    spec: {
      schedule: `0 18 * * ${(new Date().getDay() + 3) % 7}`,
      timeZone: localZone(),
      duration: '12h',
      drainAfter: '4h',
      template: { queues: ['clusterqueue:llm-pretraining'], action: 'Hold', reason: 'Weekly node patching' },
    },
  });
}
