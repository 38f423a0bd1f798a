import { expect, vi } from 'vitest';
import type { KubeObject } from '@/lib/kube/types';
import type { Sandbox } from '@/sandbox';
import { job, KUEUE } from '@/sandbox/kueue/objects';
import { ensureNamespace } from '@/sandbox/support/objects';
import { QUEUES } from '@/sandbox/volcano/kinds';
import { volcanoQueue } from '@/sandbox/volcano/objects';
import type { Api } from './api';

const BATCH_JOBS = { group: 'batch', version: 'v1', plural: 'jobs' };
const POLL = { timeout: 90_000, interval: 100 };

/** A namespace with a LocalQueue `main`, a ClusterQueue of two cores and a flavor, all of one name. */
export async function kueueTeam({ kube }: Sandbox, api: Api, name: string, jobs = 0) {
  await ensureNamespace(kube, name);
  await kube.create(KUEUE.flavors, KUEUE.flavor(name));
  await kube.create(KUEUE.clusterQueues, KUEUE.clusterQueue(name, { quota: { [name]: { cpu: 2 } } }));
  await kube.create(KUEUE.localQueues, KUEUE.localQueue(name, 'main', name));
  let submitted = 0;
  const team = {
    clusterQueue: `clusterqueue:${name}`,
    localQueue: `localqueue:${name}:main`,
    submit: () => kube.create(BATCH_JOBS, job(name, `job-${submitted++}`, { queue: 'main' })),
    stopPolicy: async () =>
      (await kube.get<KubeObject<{ stopPolicy: string }>>(KUEUE.clusterQueues, { name })).spec?.stopPolicy,
    setStopPolicy: (stopPolicy: string, fieldManager = 'kubectl-patch') =>
      kube.patch(KUEUE.clusterQueues, { name }, { spec: { stopPolicy } }, { fieldManager }),
  };
  while (submitted < jobs) await team.submit();
  const counts = { admitted: Math.min(jobs, 2), pending: Math.max(0, jobs - 2) };
  // `expect.poll` does not work in a `beforeAll`.
  for (const id of [team.clusterQueue, team.localQueue])
    await vi.waitFor(async () => expect(await api.queue(id)).toMatchObject({ state: 'open', counts }), POLL);
  return team;
}

export async function openVolcanoQueue({ kube }: Sandbox, api: Api, name: string, parent?: string) {
  await kube.create(QUEUES, volcanoQueue(name, { parent }));
  await expect.poll(() => api.queue(`volcano:${name}`)).toMatchObject({ state: 'open' });
  return `volcano:${name}`;
}
