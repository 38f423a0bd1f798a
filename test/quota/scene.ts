import { expect } from 'vitest';
import { type Clock, systemClock } from '@/lib/model/common/clock';
import type { ClusterQueueOutline } from '@/sandbox/kueue/objects';
import { KUEUE } from '@/sandbox/kueue/objects';
import type { ClusterQueue } from '@/sandbox/kueue/types';
import type { Api } from '../support/api';
import { type FaultProxy, startFaultProxy } from '../support/fault-proxy';
import { serveInProcess } from '../support/in-process';
import { installRoles } from '../support/rbac';
import { startWorld, type World } from '../support/world';

export let world: World;
export let proxy: FaultProxy;
export let api: Api;
let server: Awaited<ReturnType<typeof serveInProcess>>;
let skipped = 0;

/** Real timers, and a time that a restart can move on. */
const clock: Clock = { now: () => Date.now() + skipped, after: systemClock.after };

export const inHours = (hours: number) => new Date(clock.now() + hours * 3600_000).toISOString();

async function serve() {
  server = await serveInProcess(proxy.kubeconfig('quota', { token: world.sandbox.user('admin').token }), {
    clock,
  });
  api = server.api;
}

export async function setUp() {
  world = await startWorld(['sluice', 'editor', 'viewer', 'tenant'].map((name) => ({ name })));
  await installRoles(world.sandbox.kube);
  proxy = await startFaultProxy(world.sandbox);
  await serve();
}

export async function restartAfter(hours: number) {
  await server.stop();
  skipped += hours * 3600_000;
  await serve();
}

export async function tearDown() {
  await server?.stop();
  proxy?.stop();
  await world?.sandbox.stop();
}

/** A ClusterQueue of two cores, once Sluice shows it with its jobs. */
export async function team(name: string, jobs = 0, outline: Partial<ClusterQueueOutline> = {}) {
  const id = await world.kueueQueue(name, outline);
  for (let index = 0; index < jobs; index++) await world.submit(name, `job-${index}`);
  await expect
    .poll(async () => {
      const { state, counts } = (await api.queue(id)) ?? {};
      return state === 'open' && counts!.admitted >= Math.min(jobs, 2) && counts!.admitted + counts!.pending;
    })
    .toBe(jobs);
  return id;
}

export const clusterQueue = (name: string) =>
  world.sandbox.kube.get<ClusterQueue>(KUEUE.clusterQueues, { name });

export async function coresOf(name: string) {
  return Number((await clusterQueue(name)).spec.resourceGroups![0]!.flavors[0]!.resources[0]!.nominalQuota);
}

/** As kubectl would. */
export function setCores(name: string, value: number) {
  const path = '/spec/resourceGroups/0/flavors/0/resources/0/nominalQuota';
  return world.sandbox.kube.patch(KUEUE.clusterQueues, { name }, [{ op: 'replace', path, value }], {
    fieldManager: 'kubectl',
  });
}

export const cores = (queue: string, nominal: number | string) => ({
  changes: [{ queue, resource: 'cpu', nominal }],
});
