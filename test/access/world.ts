// Two tenants who share queues. All that is a tenant's own has its name in it, so a leak is a plain search.

import { randomUUID } from 'node:crypto';
import { type KubeObject, NAMESPACES } from '@/lib/kube/types';
import type { BatchAnswer } from '@/lib/model/actions/batch';
import type { WorkActionAnswer } from '@/lib/model/actions/workload-action';
import type { Workload } from '@/lib/model/workloads/workload';
import { type Sandbox, startSandbox } from '@/sandbox';
import { JOBS } from '@/sandbox/kubernetes/types';
import { job, KUEUE } from '@/sandbox/kueue/objects';
import { recordEvent } from '@/sandbox/support/objects';
import { waitFor } from '@/sandbox/support/wait';
import * as volcano from '@/sandbox/volcano/kinds';
import { volcanoJob, volcanoQueue } from '@/sandbox/volcano/objects';
import type { Api } from '../support/api';
import { bind, bindServer, defineRole, installRoles } from '../support/rbac';
import { runSluice, startSluice } from '../support/sluice';

export const TENANTS = ['alpha', 'bravo'] as const;
export const PASSWORD = 'hunter2-in-an-env-value';

/** The names and ids of one tenant's things. */
export interface Things {
  namespace: string;
  localQueue: string;
  volcanoQueue: string;
  /** A waiting Kueue workload, and a running Volcano job. */
  workload: { uid: string; name: string };
  volcanoJob: { uid: string; name: string };
  /** The record of the hold on `localQueue`, and its batch. */
  action: string;
  batch: string;
  /** Stops of `localQueue`: one that is to come, and one that was called off. */
  stop: string;
  endedStop: string;
  schedule: string;
  /** An operator's finished action on `workload`. */
  run: string;
}

export function namesOf(tenant: string) {
  return {
    namespace: `${tenant}-ns`,
    localQueue: `localqueue:${tenant}-ns:${tenant}-queue`,
    volcanoQueue: `volcano:${tenant}-vq`,
    batch: `${tenant}batch`,
  };
}

function withPassword<T>(manifest: T): T {
  const env = `"env":[{"name":"PASSWORD","value":"${PASSWORD}"}],"image":`;
  const text = JSON.stringify(manifest).replace('"image":', env);
  const object = JSON.parse(text);
  object.metadata.annotations = { 'kubectl.kubernetes.io/last-applied-configuration': text };
  return object;
}

async function settleIn({ kube }: Sandbox, tenant: string) {
  const { namespace } = namesOf(tenant);
  await kube.create(NAMESPACES, { metadata: { name: namespace } });
  await bind(kube, 'sluice-tenant', `group:${tenant}-team`, namespace);
  await kube.create(KUEUE.localQueues, KUEUE.localQueue(namespace, `${tenant}-queue`, 'shared'));
  await kube.create(
    KUEUE.clusterQueues,
    KUEUE.clusterQueue(`${tenant}-cq`, { quota: { plain: { cpu: 0 } }, cohort: 'all' }),
  );
  await kube.create(KUEUE.localQueues, KUEUE.localQueue(namespace, `${tenant}-spare`, `${tenant}-cq`));
  await kube.create(volcano.QUEUES, volcanoQueue(`${tenant}-vq`));
  const queue = `${tenant}-queue`;
  await kube.create(JOBS, withPassword(job(namespace, `${tenant}-runs`, { queue })));
  await kube.create(JOBS, withPassword(job(namespace, `${tenant}-waits`, { queue, requests: { cpu: 100 } })));
  for (const queue of [`${tenant}-vq`, 'common']) {
    const manifest = volcanoJob({ namespace, name: `${tenant}-in-${queue}`, queue, requests: { cpu: '1' } });
    // Volcano refuses a job until it has opened the queue.
    await waitFor('Volcano to take a job', () =>
      kube.create(volcano.JOBS, withPassword(manifest)).catch(() => false),
    );
  }
}

async function accepted<Answer>(api: Api, path: string, request: object) {
  const { status, body } = await api.post<Answer>(path, request);
  if (status >= 300) throw new Error(`${path}: ${status} ${body.detail}`);
  return body;
}

export const inHours = (hours: number) => new Date(Date.now() + hours * 3600_000).toISOString();

/** Half a year off. */
export const YEARLY = {
  action: 'drain',
  schedule: `0 0 1 ${((new Date().getUTCMonth() + 6) % 12) + 1} *`,
  timeZone: 'UTC',
  duration: '1h',
};

/** Resolves to its name, once the controller has taken it up. */
async function planStop(operator: Api, targets: object, reason: string) {
  const wish = { action: 'drain', ...targets, reason, start: inHours(48), until: inHours(50) };
  const { name } = (await accepted<BatchAnswer>(operator, '/api/v1/stops', wish)).stop!;
  await waitFor('the stop', async () => (await operator.get(`/api/v1/stops/${name}`)).status === 200);
  return name;
}

/** What Kueue leaves on a workload that another tenant's has preempted. */
async function notePreemption(kube: Sandbox['kube'], workload: Workload, other: string) {
  const message = `Preempted to accommodate a workload (UID: 1, JobUID: 2) due to reclamation within the cohort; preemptor path: /all/${other}-cq; preemptee path: /all/shared`;
  const kind = { apiVersion: KUEUE.apiVersion, kind: 'Workload' };
  const read = () => kube.get<KubeObject<object, { conditions: object[] }>>(KUEUE.workloads, workload);
  await recordEvent(kube, kind, await read(), { component: 'kueue-admission', reason: 'Preempted', message });
  const condition = {
    type: 'Preempted',
    status: 'True',
    reason: 'InCohortReclamation',
    message,
    lastTransitionTime: inHours(0).replace(/\.\d+/, ''),
  };
  const conditions = [...(await read()).status!.conditions, condition];
  const { namespace, name } = workload;
  await kube.patch(KUEUE.workloads, { namespace, name, subresource: 'status' }, { status: { conditions } });
}

async function thingsOf({ kube }: Sandbox, operator: Api, tenant: string, other: string): Promise<Things> {
  const names = namesOf(tenant);
  const { namespace, localQueue, batch } = names;
  const work = async () => (await operator.workloads({ namespace })).workloads;
  await waitFor(
    'the work to settle',
    async () =>
      (await work())
        .map(({ state }) => state)
        .sort()
        .join() === 'admitted,admitted,admitted,pending',
  );
  const workload = (await work()).find(({ state }) => state === 'pending')!;
  const volcanoJob = (await work()).find(({ queue }) => queue === names.volcanoQueue)!;
  const { run } = await accepted<WorkActionAnswer>(operator, '/api/v1/workload-actions', {
    action: 'prioritize',
    priority: 5,
    workloads: [workload.uid],
    waitSeconds: 60,
  });
  await operator.post('/api/v1/batches', {
    action: 'hold',
    queues: [localQueue],
    batch,
    reason: `For ${tenant}`,
    waitSeconds: 60,
  });
  await notePreemption(kube, workload, other);
  const stop = await planStop(operator, { queues: [localQueue] }, `Planned for ${tenant}`);
  const endedStop = await planStop(operator, { queues: [localQueue] }, `Called off for ${tenant}`);
  await accepted(operator, `/api/v1/stops/${endedStop}/end`, { waitSeconds: 60 });
  const schedule = `${tenant}-yearly`;
  await accepted(operator, '/api/v1/schedules', {
    ...YEARLY,
    name: schedule,
    queues: [`localqueue:${namespace}:${tenant}-spare`],
    reason: `Repeats for ${tenant}`,
    waitSeconds: 60,
  });
  const action = (await operator.queue(localQueue))!.history[0]!.name;
  return { ...names, workload, volcanoJob, action, stop, endedStop, schedule, run: run!.id };
}

export async function startWorld() {
  const sandbox = await startSandbox({
    kueue: true,
    volcano: true,
    users: [
      ...['sluice', 'impersonator', 'reader', 'operator', 'viewer', 'stranger', 'scraper'].map((name) => ({
        name,
      })),
      ...['holder', 'narrow', 'commander', 'leaver', 'newcomer', 'laptop'].map((name) => ({ name })),
      ...TENANTS.map((tenant) => ({ name: tenant, groups: [`${tenant}-team`] })),
    ],
  });
  const { kube } = sandbox;
  await Promise.all([installRoles(kube), runSluice(['install', '--kubeconfig', sandbox.kubeconfig])]);
  await defineRole(kube, 'scraper', [{ nonResourceURLs: ['/metrics'], verbs: ['get'] }]);
  await Promise.all([
    bindServer(kube, 'sluice', 'records', 'close', 'stops', 'stops-delete'),
    bindServer(kube, 'impersonator', 'records', 'impersonate'),
    bindServer(kube, 'reader', 'reads'),
    bind(kube, 'sluice-operator', 'operator'),
    bind(kube, 'sluice-viewer', 'viewer'),
    bind(kube, 'scraper', 'scraper'),
  ]);

  await kube.create(KUEUE.flavors, KUEUE.flavor('plain'));
  const values = TENANTS.map((tenant) => namesOf(tenant).namespace);
  await kube.create(KUEUE.clusterQueues, {
    ...KUEUE.clusterQueue('shared', {
      quota: { plain: { cpu: 8 } },
      cohort: 'all',
      namespaceSelector: {
        matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'In', values }],
      },
    }),
    metadata: { name: 'shared', labels: { users: TENANTS.join('-') } },
  });
  await kube.create(volcano.QUEUES, volcanoQueue('common'));
  await Promise.all(TENANTS.map((tenant) => settleIn(sandbox, tenant)));

  const sessionSecret = 'a secret that every replica has, 32+';
  const sluice = await startSluice({
    kubeconfig: sandbox.user('sluice').kubeconfig,
    args: ['--auth', 'token'],
    env: { SLUICE_SESSION_SECRET: sessionSecret },
    pages: true,
  });
  const as = (user: string, api = sluice.api) =>
    api.with({ Authorization: `Bearer ${sandbox.user(user).token}` });
  const [alpha, bravo] = await Promise.all([
    thingsOf(sandbox, as('operator'), 'alpha', 'bravo'),
    thingsOf(sandbox, as('operator'), 'bravo', 'alpha'),
  ]);
  // Stops that both tenants are shown, and whose targets name both.
  const queues = [alpha, bravo].flatMap(({ localQueue, volcanoQueue }) => [localQueue, volcanoQueue]);
  const selector = { kinds: ['LocalQueue'], namespaces: values };
  const sharedStops = [
    await planStop(as('operator'), { queues }, 'New drivers'),
    await planStop(as('operator'), { selector }, 'New firmware'),
  ];
  return {
    sandbox,
    sharedStops,
    sluice,
    sessionSecret,
    as,
    things: { alpha, bravo },
    async stop() {
      await sluice.stop();
      await sandbox.stop();
    },
  };
}

export type World = Awaited<ReturnType<typeof startWorld>>;

/** As some directories name them, which leaves nothing to compress. */
export const manyGroups = () => Array.from({ length: 200 }, () => randomUUID());
