import { expect } from 'vitest';
import type { KubeClient } from '@/lib/kube/client';
import { unless } from '@/lib/kube/errors';
import type { KubeObject } from '@/lib/kube/types';
import { QUEUE_STOPS_RESOURCE, type StopStatus } from '@/lib/stops/resource/definition';

export function queueStop(name: string, spec: object) {
  return {
    apiVersion: 'sluice.dev/v1alpha1',
    kind: 'QueueStop',
    metadata: { name },
    spec: { reason: name, ...spec },
  };
}

/** QueueStops as an administrator handles them, with no Sluice in between. */
export function stopsIn(kube: KubeClient) {
  const get = (name: string) =>
    unless(kube.get<KubeObject<object, StopStatus>>(QUEUE_STOPS_RESOURCE, { name }), 'notFound');
  const status = async (name: string) => (await get(name))?.status;
  const condition = async (name: string, type: string) =>
    (await status(name))?.conditions?.find((one) => one.type === type);
  const gone = (name: string) => expect.poll(() => get(name)).toBeUndefined();
  return {
    get,
    status,
    condition,
    gone,
    apply: (name: string, spec: object) => kube.create(QUEUE_STOPS_RESOURCE, queueStop(name, spec)),
    edit: (name: string, spec: object) => kube.patch(QUEUE_STOPS_RESOURCE, { name }, { spec }),
    delete: (name: string) => kube.delete(QUEUE_STOPS_RESOURCE, { name }),
    results: async (name: string) =>
      Object.fromEntries((await status(name))?.queues?.map(({ id, result }) => [id, result]) ?? []),
    ready: (name: string) => expect.poll(() => condition(name, 'Ready')).toMatchObject({ status: 'True' }),
    reaches: (name: string, phase: string) => expect.poll(() => status(name)).toMatchObject({ phase }),
    /** Resolves once its queues are back, and it has gone. */
    async remove(name: string) {
      await kube.delete(QUEUE_STOPS_RESOURCE, { name });
      await gone(name);
    },
  };
}
