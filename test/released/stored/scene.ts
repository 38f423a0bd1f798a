// Has a release store one of everything, through its own API. Each case has queues of its own, and its reason
// names it.

import { type Sandbox, startSandbox } from '@/sandbox';
import { MultiKueueApi } from '@/sandbox/kueue/multikueue/objects';
import { job, KUEUE } from '@/sandbox/kueue/objects';
import { ensureNamespace } from '@/sandbox/support/objects';
import { waitFor } from '@/sandbox/support/wait';
import { JOBS, QUEUES } from '@/sandbox/volcano/kinds';
import { volcanoJob, volcanoQueue } from '@/sandbox/volcano/objects';
import type { Api } from '../../support/api';
import { ACTIONS, BATCH_JOBS, type Stored } from './snapshot';

export const NO_RIGHTS = 'nobody';
const MINUTE_MS = 60_000;
/** How long no Sluice runs between the release and today's. The stops `overdue` and `due` have a time within it. */
export const DOWNTIME_MS = 60 * MINUTE_MS;

export async function startCluster() {
  const sandbox = await startSandbox({ kueue: true, volcano: true, users: [{ name: NO_RIGHTS }] });
  // The metric about workers has labels only once there is one.
  const multiKueue = new MultiKueueApi(KUEUE);
  await sandbox.kube.create(multiKueue.clusters, multiKueue.cluster('worker', 1));
  return sandbox;
}

export async function playScene({ kube }: Sandbox, api: Api) {
  const inMinutes = (minutes: number) => new Date(Date.now() + minutes * MINUTE_MS).toISOString();
  const nextWeek = inMinutes(7 * 24 * 60);
  const reaches = (id: string, state: string) =>
    waitFor(`${id} to be ${state}`, async () => (await api.queue(id))?.state === state);
  const has = (namespace: string, state: string) =>
    waitFor(`${state} work in ${namespace}`, async () => (await api.workloads({ namespace, state })).total);

  async function post(path: string, body: object) {
    const { status, body: answer } = await api.post<{ stop: { name: string } }>(`/api/v1/${path}`, body);
    if (status > 202) throw new Error(`${path} answered ${status}: ${answer.detail}`);
    return answer;
  }
  const act = (id: string, action: string, reason: string, more: object = {}) =>
    post(`queues/${id}/actions`, { action, reason, waitSeconds: 120, ...more });

  async function clusterQueue(name: string, localQueues: string[] = [], labels?: Record<string, string>) {
    const manifest = KUEUE.clusterQueue(name, { quota: { plain: { cpu: 2 } } });
    await kube.create(KUEUE.clusterQueues, { ...manifest, metadata: { name, labels } });
    await reaches(`clusterqueue:${name}`, 'open');
    for (const local of localQueues) {
      await ensureNamespace(kube, name);
      await kube.create(KUEUE.localQueues, KUEUE.localQueue(name, local, name));
      await reaches(`localqueue:${name}:${local}`, 'open');
    }
    return `clusterqueue:${name}`;
  }

  async function submit(namespace: string, state: 'admitted' | 'pending') {
    const requests = { cpu: state === 'admitted' ? '1' : '100' };
    await kube.create(BATCH_JOBS, job(namespace, 'train', { queue: 'main', requests }));
    await has(namespace, state);
  }

  async function busyVolcanoQueue(name: string) {
    await ensureNamespace(kube, name);
    await kube.create(QUEUES, volcanoQueue(name));
    await reaches(`volcano:${name}`, 'open');
    const manifest = volcanoJob({ namespace: name, name: 'solve', queue: name, requests: { cpu: '1' } });
    await waitFor('the job to be accepted', () => kube.create(JOBS, manifest));
    await has(name, 'admitted');
    return `volcano:${name}`;
  }

  const cases: Record<string, (name: string) => Promise<unknown>> = {
    held: async (name) => act(await clusterQueue(name), 'hold', name),
    async drained(name) {
      const id = await clusterQueue(name, ['main']);
      await submit(name, 'admitted');
      await act(`localqueue:${name}:main`, 'hold', 'held before the drain');
      await act(id, 'drain', name);
    },
    aborted: async (name) => act(await busyVolcanoQueue(name), 'drain', name),
    async batch(name) {
      const queues = [await clusterQueue('batch-open'), await clusterQueue('batch-held')];
      await act(queues[1]!, 'hold', 'held before the batch');
      await post('batches', { action: 'drain', queues, reason: name, waitSeconds: 120 });
    },
    async outside(name) {
      const id = await clusterQueue(name);
      await kube.patch(
        KUEUE.clusterQueues,
        { name },
        { spec: { stopPolicy: 'Hold' } },
        { fieldManager: 'kubectl-patch' },
      );
      await waitFor('the record of the outside change', async () => (await api.queue(id))?.history.length);
    },
    async closed(name) {
      const id = await clusterQueue(name, ['main', 'own']);
      await act(`localqueue:${name}:own`, 'close', 'closed by its team');
      await act(id, 'close', name);
    },
    async suspended(name) {
      await clusterQueue(name, ['main']);
      await submit(name, 'admitted');
      await busyVolcanoQueue('suspended-gang');
      const filter = { namespace: [name, 'suspended-gang'], state: 'admitted' };
      await post('workload-actions', { action: 'suspend', filter, reason: name, waitSeconds: 120 });
      await Promise.all(filter.namespace.map((namespace) => has(namespace, 'suspended')));
    },
    async planned(name) {
      const times = { start: inMinutes(24 * 60), drainAt: inMinutes(48 * 60), until: nextWeek };
      await act(await clusterQueue(name), 'hold', name, times);
    },
    async active(name) {
      const queues = [await clusterQueue(name), await busyVolcanoQueue('active-gang')];
      await act(queues[0]!, 'hold', 'held before the stop');
      await post('stops', { action: 'drain', queues, reason: name, until: nextWeek, waitSeconds: 120 });
    },
    async ended(name) {
      const { stop } = await act(await clusterQueue(name), 'hold', name, { until: nextWeek });
      await post(`stops/${stop.name}/end`, { waitSeconds: 120 });
    },
    async selected(name) {
      const selector = { kinds: ['ClusterQueue'], labels: { pool: 'a100' } };
      await clusterQueue(name, [], selector.labels);
      await post('stops', { action: 'hold', selector, reason: name, waitSeconds: 120 });
    },
    async retired(name) {
      const id = await clusterQueue(name, ['main']);
      await submit(name, 'pending');
      await act(id, 'delete', name, { ifBusy: 'wait', waitSeconds: 0 });
      await reaches(id, 'closing');
    },
    overdue: async (name) => act(await clusterQueue(name), 'hold', name, { until: inMinutes(30) }),
    due: async (name) =>
      act(await clusterQueue(name), 'hold', name, { start: inMinutes(30), until: nextWeek }),
  };

  await kube.create(KUEUE.flavors, KUEUE.flavor('plain'));
  await Promise.all(Object.entries(cases).map(([name, play]) => play(name)));
  await waitFor('every action to end', async () =>
    (await kube.list<Stored>(ACTIONS)).every(({ status }) => status.phase === 'done'),
  );
  await waitFor(
    'every pod to go',
    async () => (await kube.list({ group: '', version: 'v1', plural: 'pods' })).length === 0,
  );
}
