// Volcano's objects as they may be found, on an API server where no controller changes them.

import { beforeAll, describe, expect, it } from 'vitest';
import { PODS, type Resource } from '@/lib/kube/types';
import type { Attention } from '@/lib/model/queues/attention';
import type { Tenant } from '@/lib/model/queues/tenant';
import { type ControlPlane, startControlPlane } from '@/sandbox/control-plane';
import { installCrds } from '@/sandbox/support/crds';
import { ensureNamespace } from '@/sandbox/support/objects';
import { CONFIG_MAP, CONFIG_MAPS, configurationWith, configure } from '@/sandbox/volcano/configuration';
import { NAMESPACE_QUEUE_CRD, volcanoCrds } from '@/sandbox/volcano/crds';
import { GROUP_ANNOTATION, NAMESPACE_QUEUES, POD_GROUPS, QUEUE_KIND, QUEUES } from '@/sandbox/volcano/kinds';
import { plainPod, podGroup } from '@/sandbox/volcano/objects';
import { CURRENT_RELEASE } from '@/sandbox/volcano/releases';
import type { Api } from '@/test/support/api';
import { startSluice } from '@/test/support/sluice';
import { Workloads } from '@/test/support/workloads';

let plane: ControlPlane;
let api: Api;

beforeAll(async () => {
  plane = await startControlPlane();
  await installCrds(plane.kube, [...volcanoCrds(CURRENT_RELEASE), NAMESPACE_QUEUE_CRD]);
  return plane.stop;
});

beforeAll(async () => {
  const sluice = await startSluice({ kubeconfig: plane.kubeconfig });
  api = sluice.api;
  return sluice.stop;
});

function setStatus(resource: Resource, address: { name: string; namespace?: string }, status: object) {
  const options = { fieldManager: 'queue-controller' };
  return plane.kube.patch(resource, { ...address, subresource: 'status' }, { status }, options);
}

async function addQueue(name: string, spec: object, status: object = {}, namespace?: string) {
  const [resource, kind] = namespace ? [NAMESPACE_QUEUES, 'NamespaceQueue'] : [QUEUES, 'Queue'];
  if (namespace) await ensureNamespace(plane.kube, namespace);
  await plane.kube.create(resource, { ...QUEUE_KIND, kind, metadata: { name, namespace }, spec });
  await setStatus(resource, { name, namespace }, { state: 'Open', ...status });
}

async function addGroup(
  namespace: string,
  name: string,
  spec: object,
  status: object,
  metadata: object = {},
) {
  await ensureNamespace(plane.kube, namespace);
  await plane.kube.create(POD_GROUPS, { ...podGroup({ namespace, name, ...metadata }, spec), status });
}

const shown = (id: string) => expect.poll(() => api.queue(id));
const workIn = (namespace: string) => new Workloads({ api, namespace, expect });
const concerns = (id: string) =>
  expect.poll(async () =>
    (await api.get<Attention>('/api/v1/attention')).body.concerns
      .filter(({ queue }) => queue === id)
      .map(({ code }) => code),
  );
const cores = (queue: string, cpu: number, minMember = 1) => ({ queue, minMember, minResources: { cpu } });

it('shows a guarantee without a share, and node groups', async () => {
  const nodeGroupAffinity = { requiredDuringSchedulingIgnoredDuringExecution: ['h100', 'h200'] };
  await addQueue('pinned', { guarantee: { resource: { cpu: 3 } }, affinity: { nodeGroupAffinity } });
  await shown('volcano:pinned').toMatchObject({
    quota: [{ resource: 'cpu', guarantee: 3, nominal: null }],
    settings: expect.arrayContaining([{ name: 'Node groups', value: 'h100, h200' }]),
  });
});

it('shows use that no PodGroup accounts for, and bookings that the scheduler leaves out', async () => {
  const memory = 'volcano.sh/vgpu-memory';
  await addQueue('grown', {}, { allocated: { cpu: 7 } });
  const spec = { queue: 'grown', minMember: 1, minResources: { cpu: 3, [memory]: 512 } };
  await addGroup('grown', 'driver', spec, { phase: 'Running', running: 3 });
  await shown('volcano:grown').toMatchObject({
    quota: [
      { resource: 'cpu', used: 7, reserved: 0, heldBy: [{ amount: 3 }], notAttributed: 4 },
      { resource: memory, used: 0, reserved: 512 },
    ],
  });
});

it('calls a PodGroup a leftover everywhere, and cancels it though its owner is not even a kind', async () => {
  const work = workIn('ended');
  const ownerReferences = [
    { apiVersion: 'ray.io/v1', kind: 'RayJob', name: 'sweep', uid: 'gone', controller: true },
  ];
  await addQueue('ended', {});
  await addGroup(
    'ended',
    'ray-sweep-pg',
    cores('ended', 4, 4),
    { phase: 'Inqueue', failed: 1 },
    { ownerReferences },
  );
  await work.expectWhy('sweep', 'leftover');
  expect((await work.inFull('sweep')).workload.why?.code).toBe('leftover');
  await concerns('volcano:ended').toEqual(['leftover']);
  const { body } = await api.act('volcano:ended', { action: 'close', dryRun: true });
  expect(body).toMatchObject({ impact: { blocks: { count: 1 }, keepsRunning: { count: 0 } } });
  expect(body.summary).toContain('will keep the queue Closing');

  await setStatus(QUEUES, { name: 'ended' }, { state: 'Closing' });
  await shown('volcano:ended').toMatchObject({ blockers: [{ code: 'leftovers', stuck: true }] });
  await work.act('sweep', 'cancel');
  expect(await plane.kube.list(POD_GROUPS, { namespace: 'ended' })).toEqual([]);
});

it('takes that back on its page when a pod of it waits', async () => {
  await addQueue('retrying', {});
  await addGroup('retrying', 'gang', cores('retrying', 2, 2), { phase: 'Inqueue', failed: 1 });
  const pod = { namespace: 'retrying', name: 'again', queue: 'retrying', requests: { cpu: '1' } };
  await plane.kube.create(PODS, plainPod({ ...pod, podAnnotations: { [GROUP_ANNOTATION]: 'gang' } }));
  expect((await workIn('retrying').inFull('gang')).workload.why?.code).toBe('waitingForNodes');
});

it("hedges a parent's limit until it can read the scheduler's own configuration", async () => {
  const work = workIn('tree');
  await addQueue('faculty', { capability: { cpu: 4 } });
  await addQueue('chair', { parent: 'faculty' });
  await addGroup('tree', 'large', cores('chair', 6), { phase: 'Pending' });
  const data = { 'volcano-scheduler.conf': configurationWith({ name: 'proportion' }) };
  await plane.kube.create(CONFIG_MAPS, { metadata: { namespace: 'tree', name: CONFIG_MAP.name }, data });
  const never = 'It can never fit: it needs 6 cpu, and faculty, above its queue, can have at most 4.';
  await work.expectShown('large', {
    why: { queue: 'volcano:faculty', message: expect.stringContaining('only if') },
  });
  await concerns('volcano:chair').toEqual(['neverFits']);

  await configure(plane.kube, configurationWith({ name: 'capacity', enableHierarchy: true }));
  await work.expectWhy('large', 'neverFits', never);
  await configure(plane.kube, configurationWith({ name: 'proportion' }));
  await work.expectWhy('large', 'inLine');
  await concerns('volcano:chair').toEqual([]);
  await plane.kube.delete(CONFIG_MAPS, CONFIG_MAP);
});

describe('a NamespaceQueue', () => {
  const ID = 'namespacequeue:vision:training';

  beforeAll(async () => {
    await addQueue('campus', {}, { allocated: { cpu: 2 } });
    await addQueue(
      'training',
      { parent: 'cluster/campus', capability: { cpu: 3 } },
      { allocated: { cpu: 2 } },
      'vision',
    );
    await addGroup('vision', 'running', cores('namespace/training', 2), { phase: 'Running', running: 1 });
    await addGroup('vision', 'waiting', cores('namespace/training', 2), { phase: 'Pending' });
  });

  it('counts its work, and counts in its parent', async () => {
    const counts = { admitted: 1, pending: 1 };
    await shown(ID).toMatchObject({
      kind: 'NamespaceQueue',
      state: 'open',
      parent: 'volcano:campus',
      counts,
    });
    await shown('volcano:campus').toMatchObject({
      subtreeCounts: counts,
      quota: [{ used: 2, waiting: 2 }],
      warnings: [],
    });
    await workIn('vision').expectShown('waiting', { queue: ID, why: { code: 'quotaShort', queue: ID } });
    const { body } = await api.get<Tenant>('/api/v1/tenant?namespace=vision');
    expect(body.queues.map(({ id }) => id)).toEqual([ID]);
  });

  it('refuses the actions that were never tried on one, and tells what a close of its parent does', async () => {
    await shown(ID).toMatchObject({ counts: { admitted: 1, pending: 1 } });
    for (const [id, action] of [
      [ID, 'close'],
      [ID, 'delete'],
      ['volcano:campus', 'drain'],
    ] as const)
      expect(await api.act(id, { action, dryRun: true })).toMatchObject({
        status: 422,
        body: { detail: expect.stringContaining('NamespaceQueue') },
      });
    const { body } = await api.act('volcano:campus', { action: 'close', dryRun: true });
    expect(body).toMatchObject({ followers: [{ id: ID }], impact: { frozen: { count: 1 } } });
  });

  it('is inactive while it is not Ready', async () => {
    const conditions = [{ type: 'Ready', status: 'False', reason: 'ParentNotFound' }];
    await addQueue('orphan', { parent: 'lost' }, { conditions }, 'speech');
    await shown('namespacequeue:speech:orphan').toMatchObject({
      state: 'inactive',
      cause: expect.stringContaining('ParentNotFound'),
    });
  });
});
