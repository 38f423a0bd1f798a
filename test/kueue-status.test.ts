// Statuses that no stand-in writes, on an API server with no controller.

import { afterAll, beforeAll, expect, it } from 'vitest';
import { type KubeObject, type Resource, resourcePath } from '@/lib/kube/types';
import type { Attention } from '@/lib/model/queues/attention';
import type { QuotaTrees } from '@/lib/model/queues/quota-tree';
import { startControlPlane } from '@/sandbox/control-plane';
import { job, KUEUE, type Manifest } from '@/sandbox/kueue/objects';
import { installCrds } from '@/sandbox/support/crds';
import { ensureNamespace } from '@/sandbox/support/objects';
import { openCrds } from './conformance/schemas/replay';
import { type Sluice, startSluice } from './support/sluice';
import { Workloads } from './support/workloads';

let plane: Awaited<ReturnType<typeof startControlPlane>>;
let sluice: Sluice;

const condition = (type: string, status: string, reason: string, message = '') => ({
  type,
  status,
  reason,
  message,
  lastTransitionTime: '2025-01-01T00:00:00Z',
});
const ACTIVE = { conditions: [condition('Active', 'True', 'Ready')] };

function workload(namespace: string): Manifest {
  const { template } = job(namespace, 'job', { requests: { cpu: 4 } }).spec as { template: object };
  return {
    apiVersion: KUEUE.apiVersion,
    kind: 'Workload',
    metadata: { name: 'job', namespace },
    spec: { queueName: 'main', podSets: [{ name: 'main', count: 1, template }] },
  };
}

beforeAll(async () => {
  plane = await startControlPlane({});
  const kinds = [
    KUEUE.clusterQueue('a', { quota: {} }),
    KUEUE.localQueue('a', 'a', 'a'),
    KUEUE.cohort('a'),
    workload('a'),
  ];
  await installCrds(plane.kube, openCrds({ objects: kinds as unknown as KubeObject[] }));
  sluice = await startSluice({ kubeconfig: plane.kubeconfig });
});

afterAll(async () => {
  await sluice?.stop();
  await plane?.stop();
});

async function put(resource: Resource, manifest: Manifest, status: object) {
  const created = await plane.kube.create(resource, manifest);
  const path = resourcePath(resource, { ...manifest.metadata, subresource: 'status' });
  await plane.kube.json({ method: 'PUT', path, body: { ...created, status } });
}

/** A ClusterQueue of 8 cores, and in a namespace of the same name a Workload of 4. */
async function team(name: string, status: object, queueStatus: object = {}) {
  await ensureNamespace(plane.kube, name);
  const queue = KUEUE.clusterQueue(name, {
    quota: { plain: { cpu: 8 } },
    cohort: `${name}-cohort`,
    stopPolicy: 'None',
  });
  await put(KUEUE.clusterQueues, queue, { ...ACTIVE, ...queueStatus });
  await put(KUEUE.localQueues, KUEUE.localQueue(name, 'main', name, 'None'), ACTIVE);
  await put(KUEUE.workloads, workload(name), status);
  return new Workloads({ api: sluice.api, namespace: name, expect });
}

/** Its entries under Needs attention, each with the number of workloads that its link lists. */
async function concerns(namespace: string) {
  const { body } = await sluice.api.get<Attention>('/api/v1/attention');
  const own = body.concerns.filter(({ queue }) => queue === `localqueue:${namespace}:main`);
  return Promise.all(
    own.map(async ({ code, workloads }) => [code, (await sluice.api.workloads(workloads)).total]),
  );
}

async function quotaRows(q: string) {
  const { body } = await sluice.api.get<QuotaTrees>(`/api/v1/quota?q=${q}`);
  return body.pools.flatMap(({ rows }) => rows);
}

it('flags an eviction that cannot end, in an open queue', async () => {
  const assignment = { name: 'main', count: 1, flavors: { cpu: 'plain' }, resourceUsage: { cpu: 4 } };
  const work = await team('evicted', {
    admission: { clusterQueue: 'evicted', podSetAssignments: [assignment] },
    conditions: ['QuotaReserved', 'Admitted', 'Evicted'].map((type) => condition(type, 'True', type)),
  });
  await work.expectShown('job', {
    why: { code: 'evictionStuck', message: expect.stringContaining('no owner') },
  });
  await expect.poll(() => concerns('evicted')).toEqual([['evictionStuck', 1]]);
});

it('names a check that stays in Retry', async () => {
  const work = await team('retry', {
    conditions: [
      condition('Evicted', 'True', 'AdmissionCheck'),
      condition('Requeued', 'True', 'BackoffFinished'),
    ],
    admissionChecks: [{ name: 'capacity', state: 'Retry', message: 'Sold out' }],
  });
  await work.expectShown('job', {
    why: { message: expect.stringContaining('capacity says Retry: Sold out') },
  });
  await expect.poll(() => concerns('retry')).toEqual([['checkStuck', 1]]);
});

it('gives a refusal that it does not know as the reason', async () => {
  const work = await team('refused', {
    conditions: [
      condition('QuotaReserved', 'False', 'OverBudget', 'Ask finance'),
      condition('Evicted', 'True', 'Preempted'),
    ],
  });
  await work.expectWhy('job', 'schedulerRefused', 'Kueue has refused it: Ask finance.');
  await expect.poll(() => concerns('refused')).toEqual([['schedulerRefused', 1]]);
});

it('goes by effective quotas, and shows fair sharing', async () => {
  const { resourceGroups } = KUEUE.cohort('any', { quota: { plain: { cpu: 2 } } }).spec as {
    resourceGroups: object;
  };
  const effectiveQuotas = {
    resourceGroups,
    orchestratorRef: { kind: 'DynamicQuotaOrchestrator', name: 'fleet' },
  };
  const work = await team('dynamic', {}, { effectiveQuotas, fairSharing: { weightedShare: 0 } });
  await work.expectWhy('job', 'neverFits');
  await expect.poll(() => concerns('dynamic')).toEqual([['neverFits', 1]]);
  expect(await sluice.api.queue('clusterqueue:dynamic')).toMatchObject({
    quota: [{ nominal: 2 }],
    fairSharing: { weight: 1, weightedShare: 0 },
    settings: expect.arrayContaining([{ name: 'Quota set by', value: expect.stringContaining('fleet') }]),
  });

  await put(KUEUE.cohorts, KUEUE.cohort('dynamic-cohort', { parent: 'holding' }), { effectiveQuotas });
  await work.expectWhy('job', 'inLine');
  await expect.poll(() => concerns('dynamic')).toEqual([]);
  expect(await sluice.api.queue('clusterqueue:dynamic')).toMatchObject({ cohortParents: ['holding'] });
});

it('finds a cohort without members, whatever it has quota of', async () => {
  await put(KUEUE.cohorts, KUEUE.cohort('vacant', { parent: 'unnamed' }), {});
  await put(KUEUE.cohorts, KUEUE.cohort('spares', { quota: { plain: { memory: '1Gi' } } }), {});
  await expect
    .poll(() => quotaRows('spares'))
    .toMatchObject([{ own: 2 ** 30, quota: { resource: 'memory' } }]);
  expect(await quotaRows('vacant')).toMatchObject([
    { name: 'unnamed', depth: 0, note: { code: 'cohortImplicit' } },
    { name: 'vacant', depth: 1, quota: { nominal: 0 } },
  ]);
});
