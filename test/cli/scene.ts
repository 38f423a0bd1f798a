// What the cases of test/cli.test.ts share: one control plane, one server and a user's shell.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { unless } from '@/lib/kube/errors';
import type { KubeObject, Resource } from '@/lib/kube/types';
import { KUEUE } from '@/sandbox/kueue/objects';
import { waitFor } from '@/sandbox/support/wait';
import { makeShell, type Shell } from '../support/shell';
import { COMMAND, type Sluice, startSluice, trySluice } from '../support/sluice';
import { startWorld, type World } from '../support/world';

export let world: World;
export let sluice: Sluice;
export let shell: Shell;

export async function setUp() {
  world = await startWorld(['operator', 'nobody', 'oak', 'elm', 'member'].map((name) => ({ name })));
  await world.grant('operator', ['get', 'list', 'watch']);
  await world.grant('operator', ['create', 'patch', 'delete'], ['kueue.x-k8s.io', 'bus.volcano.sh']);
  sluice = await startSluice({ kubeconfig: world.sandbox.kubeconfig });
  shell = await makeShell(world.sandbox.workspace.dir, { SLUICE_SERVER: sluice.url });
}

/** On the same port, which the shell knows. */
export async function startAgain() {
  const args = ['--port', new URL(sluice.url).port];
  sluice = await startSluice({ kubeconfig: world.sandbox.kubeconfig, args });
}

export async function tearDown() {
  await sluice?.stop();
  await world?.sandbox.stop();
}

export const remote = (line: string, ...more: string[]) =>
  trySluice([...line.split(' '), ...more], { SLUICE_SERVER: sluice.url, TZ: 'Asia/Kolkata' });

export const direct = (line: string, user?: string) =>
  trySluice(line.split(' '), {
    KUBECONFIG: user ? world.sandbox.user(user).kubeconfig : world.sandbox.kubeconfig,
  });

/** Once the server has seen what the test made. */
export function seen(id: string, { admitted = 0, pending = 0 } = {}) {
  return waitFor(`the server to see ${id}`, async () => {
    const queue = await sluice.api.queue(id);
    return queue?.state === 'open' && queue.counts?.admitted === admitted && queue.counts.pending === pending;
  });
}

export async function kueueQueue(name: string, jobs = 0, script?: { stopSeconds: string }) {
  await world.kueueQueue(name);
  for (let index = 0; index < jobs; index++) {
    await world.submit(name, `${name}-${index}`, { script });
    await world.running(name, Math.min(index + 1, 2));
  }
  for (const id of [`clusterqueue:${name}`, `localqueue:${name}:main`])
    await seen(id, { admitted: Math.min(jobs, 2), pending: Math.max(jobs - 2, 0) });
}

export function read(resource: Resource, name: string, namespace?: string) {
  type Loose = KubeObject<{ stopPolicy?: string }, { state?: string & { phase?: string } }>;
  return unless(world.sandbox.kube.get<Loose>(resource, { name, namespace }), 'notFound');
}

export const stopPolicy = async (name: string) => (await read(KUEUE.clusterQueues, name))?.spec?.stopPolicy;
export const cells = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => line.split(/\s{3,}/));

export function start(args: string[]) {
  const child = spawn(process.execPath, [COMMAND, ...args], { env: { NODE_ENV: 'test' } });
  const output = { text: '' };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output.text += chunk));
  return { child, output, exited: once(child, 'close').then(([code]) => code) };
}
