import type { ExpectStatic } from 'vitest';
import type { KubeClient } from '@/lib/kube/client';
import { unless } from '@/lib/kube/errors';
import type { KubeObject, ObjectAddress, Resource } from '@/lib/kube/types';
import type { RequestableAction } from '@/lib/model/vocabulary';
import { KueueApi } from '@/sandbox/kueue/objects';
import type { Crd } from '@/sandbox/support/crds';
import { type Command, COMMANDS, QUEUE_KIND, QUEUES } from '@/sandbox/volcano/kinds';
import { volcanoQueue } from '@/sandbox/volcano/objects';
import type { Cluster } from '../harness/cluster';

// No controller runs here, so each check ends with what the API server has stored.

export interface Bench {
  kube: KubeClient;
  api: Cluster['api'];
  expect: ExpectStatic;
  crds: Crd[];
}

async function act({ api, expect }: Bench, id: string, action: RequestableAction) {
  await expect.poll(() => api.queue(id)).toMatchObject({ actions: { [action]: { allowed: true } } });
  const { status, body } = await api.act(id, { action });
  expect([200, 202], JSON.stringify(body)).toContain(status);
}

async function checkDelete(bench: Bench, id: string, resource: Resource, address: ObjectAddress) {
  await act(bench, id, 'delete');
  bench.expect(await unless(bench.kube.get(resource, address), 'notFound')).toBeUndefined();
  await bench.expect.poll(() => bench.api.queue(id)).toBeUndefined();
}

export async function checkKueueWrites(bench: Bench) {
  const { kube, api, expect, crds } = bench;
  const crdOf = ({ plural }: Resource) => crds.find(({ spec }) => spec.names.plural === plural);
  const kueue = new KueueApi(
    crds.some(({ spec }) => spec.versions.some(({ name }) => name === 'v1beta2')) ? 'v1beta2' : 'v1beta1',
  );
  await kube.create(kueue.clusterQueues, kueue.clusterQueue('written', { quota: { default: { cpu: 1 } } }));
  await kube.create(kueue.localQueues, kueue.localQueue('default', 'written', 'written'));

  for (const [id, resource, address] of [
    ['localqueue:default:written', kueue.localQueues, { namespace: 'default', name: 'written' }],
    ['clusterqueue:written', kueue.clusterQueues, { name: 'written' }],
  ] as const) {
    const stored = () => kube.get<KubeObject<{ stopPolicy?: string }>>(resource, address);
    if (JSON.stringify(crdOf(resource)).includes('"stopPolicy"')) {
      for (const [action, stopPolicy] of [
        ['hold', 'Hold'],
        ['drain', 'HoldAndDrain'],
        ['open', 'None'],
      ] as const) {
        await act(bench, id, action);
        expect((await stored()).spec?.stopPolicy).toBe(stopPolicy);
      }
    } else {
      const unavailable = { allowed: false, reason: expect.stringContaining('stopPolicy') };
      await expect
        .poll(() => api.queue(id))
        .toMatchObject({ actions: { hold: unavailable, drain: unavailable } });
      expect((await api.act(id, { action: 'hold' })).status).toBe(422);
      expect((await stored()).metadata.generation).toBe(1);
    }
    await checkDelete(bench, id, resource, address);
  }
}

export async function checkVolcanoWrites(bench: Bench) {
  const { kube, expect } = bench;
  async function addQueue(name: string, state: string) {
    const { metadata } = await kube.create(QUEUES, volcanoQueue(name));
    // Some schemas require `allocated`, and the oldest have no such field.
    const status = { state, ...(JSON.stringify(bench.crds).includes('"allocated"') && { allocated: {} }) };
    await kube.patch(
      QUEUES,
      { name, subresource: 'status' },
      { status },
      { fieldManager: 'queue-controller' },
    );
    await expect.poll(() => bench.api.queue(`volcano:${name}`)).toMatchObject({ state: state.toLowerCase() });
    return metadata;
  }

  for (const [action, state, sent] of [
    ['close', 'Open', 'CloseQueue'],
    ['open', 'Closed', 'OpenQueue'],
  ] as const) {
    const { name, uid } = await addQueue(`to-${action}`, state);
    await act(bench, `volcano:${name}`, action);
    const commands = (await kube.list<Command>(COMMANDS)).filter(({ target }) => target?.name === name);
    expect(commands).toMatchObject([{ action: sent, target: { ...QUEUE_KIND, name, uid } }]);
  }
  await checkDelete(bench, 'volcano:to-delete', QUEUES, await addQueue('to-delete', 'Closed'));
}
