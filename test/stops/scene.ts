// What the cases of test/stops.test.ts share: one control plane, and one server whose clock they can move.

import { expect } from 'vitest';
import type { KubeObject } from '@/lib/kube/types';
import type { Activity } from '@/lib/model/actions/activity';
import { isoTime, systemClock } from '@/lib/model/common/clock';
import type { StopMove, StopMoveAnswer } from '@/lib/model/stops/move';
import type { StopAnswer } from '@/lib/model/stops/stop';
import { KUEUE } from '@/sandbox/kueue/objects';
import { serveInProcess } from '../support/in-process';
import { stopsIn } from '../support/stops';
import { startWorld, type World } from '../support/world';

const HOUR = 3600_000;

export let world: World;
export let stops: ReturnType<typeof stopsIn>;
export let server: Awaited<ReturnType<typeof serveInProcess>>;
let skipped = 0;
export const clock = { ...systemClock, now: () => Date.now() + skipped };

export function skipHours(hours: number) {
  skipped += hours * HOUR;
}

/** It becomes `server`. The one before is left as it is. */
export async function startServer(kubeconfig = world.sandbox.kubeconfig) {
  server = await serveInProcess(kubeconfig, { clock });
}

export async function setUp() {
  world = await startWorld([
    { name: 'doomed', groups: ['system:masters'] },
    { name: 'lead' },
    { name: 'holder' },
    { name: 'leaver', groups: ['night-shift'] },
  ]);
  stops = stopsIn(world.sandbox.kube);
  await startServer();
}

export async function tearDown() {
  await server?.stop();
  await world?.sandbox.stop();
}

export const inHours = (hours: number) => isoTime(Math.ceil(clock.now() / 1000) * 1000 + hours * HOUR);
export const shows = (id: string, look: object) =>
  expect.poll(() => server.api.queue(id)).toMatchObject(look);
export const byStops = async (id: string) =>
  (await server.api.queue(id))!.history.filter(({ via }) => via === 'stop').reverse();

/** Oldest first. */
export const activityOf = async (id: string) =>
  (await server.api.get<Activity>(`/api/v1/actions?queue=${id}`)).body.actions.reverse();
export const shownStop = async (name: string) =>
  (await server.api.get<StopAnswer>(`/api/v1/stops/${name}`)).body.stop;
export const move = (name: string, request: StopMove) =>
  server.api.post<StopMoveAnswer>(`/api/v1/stops/${name}/times`, request);

/** Makes a stop through Sluice, and gives its name once it is in effect or scheduled. */
export async function plan(id: string, request: Parameters<typeof server.api.act>[1]) {
  const { body } = await server.api.act(id, { waitSeconds: 120, ...request });
  expect(body, body.detail).toHaveProperty('stop');
  await stops.reaches(body.stop!.name, request.start ? 'Scheduled' : 'Active');
  return body.stop!.name;
}

export async function policyOf(name: string, namespace?: string) {
  const resource = namespace ? KUEUE.localQueues : KUEUE.clusterQueues;
  return (await world.sandbox.kube.get<KubeObject<{ stopPolicy: string }>>(resource, { name, namespace }))
    .spec?.stopPolicy;
}

export function setPolicy(name: string, stopPolicy: string, fieldManager = 'kubectl-patch') {
  return world.sandbox.kube.patch(KUEUE.clusterQueues, { name }, { spec: { stopPolicy } }, { fieldManager });
}

export async function kueueQueue(name: string) {
  const id = await world.kueueQueue(name);
  await shows(`localqueue:${name}:main`, { state: 'open' });
  await shows(id, { state: 'open' });
  return id;
}

export async function volcanoQueue(name: string, parent?: string) {
  const id = await world.volcanoQueue(name, { parent });
  await shows(id, { state: 'open' });
  return id;
}
