import { afterAll, beforeAll, expect, it } from 'vitest';
import { isoTime, MINUTE_MS, systemClock } from '@/lib/model/common/clock';
import type { DoctorReport } from '@/lib/model/doctor';
import { KUEUE } from '@/sandbox/kueue/objects';
import { serveInProcess } from './support/in-process';
import { type Receiver, startReceiver } from './support/receiver';
import { stopsIn } from './support/stops';
import { startWorld, type World } from './support/world';

// Ahead of the cluster, so that a pod which does not stop is overdue at once.
const clock = { ...systemClock, now: () => Date.now() + 2 * MINUTE_MS };

/** A webhook rests after it has sent, so each case has its own. */
const WEBHOOKS = {
  near: { events: 'window.near', format: 'slack' },
  'oak-near': { events: 'window.near', namespaces: 'oak' },
  begun: { events: 'window.begun' },
  ended: { events: 'window.ended' },
  stuck: { events: 'drain.stuck' },
  preempted: { events: 'preemption' },
  'elm-preempted': { events: 'preemption', namespaces: 'elm' },
  'oak-only': { events: 'preemption,drain.stuck,attention,budget', namespaces: 'oak' },
  attention: { events: 'attention', namespaces: 'fir' },
  budget: { events: 'budget' },
  restart: { events: 'window.near', namespaces: 'ash' },
  down: { events: 'window.near' },
  hanging: { events: 'window.near' },
};

let world: World;
let receiver: Receiver;
let replicas: Awaited<ReturnType<typeof serveInProcess>>[] = [];
let args: string[];

const bodies = (name: keyof typeof WEBHOOKS) => receiver.bodies(`/${name}/SECRET`);
const doctor = async (index: number) =>
  (await replicas[index]!.api.get<DoctorReport>('/api/v1/doctor')).body.checks;
const findingOn = async (name: string, index: number) =>
  (await doctor(index)).find(({ subject }) => subject === `Webhook ${name}`);

beforeAll(async () => {
  world = await startWorld();
  receiver = await startReceiver((response, path) => {
    if (!path.startsWith('/hanging')) response.writeHead(path.startsWith('/down') ? 503 : 200).end(path);
  });
  const webhooks = Object.entries(WEBHOOKS).map(([name, fields]) => ({
    name,
    url: `${receiver.url}/${name}/SECRET`,
    format: 'cloudevents',
    ...fields,
  }));
  args = ['--webhooks', world.sandbox.workspace.write('webhooks.yaml', JSON.stringify({ webhooks }))];
  for (const name of ['oak', 'fir', 'ash']) await world.kueueQueue(name);
  await world.kueueQueue('elm', { preemption: { withinClusterQueue: 'LowerPriority' } });
  replicas.push(await serveInProcess(world.sandbox.kubeconfig, { args, clock }));
  replicas.push(await serveInProcess(world.sandbox.kubeconfig, { args, clock }));
});

afterAll(async () => {
  for (const replica of replicas) await replica.stop();
  receiver?.stop();
  await world?.sandbox.stop();
});

it.concurrent(
  'tells of windows once, a team only of its own queues, and shows a receiver that is down',
  async ({ expect }) => {
    const stops = stopsIn(world.sandbox.kube);
    const start = isoTime(clock.now() + 30 * MINUTE_MS);
    const queues = ['localqueue:oak:main', 'localqueue:fir:main'];
    await stops.apply('soon', { action: 'Hold', queues, start, reason: 'Ask <!channel> or @here' });
    await expect
      .poll(() => bodies('near'))
      .toMatchObject([
        {
          text: expect.stringMatching(
            /A window is near. Hold of fir\/main and oak\/main, from .*Ask &lt;!channel&gt; or @\u200bhere/,
          ),
        },
      ]);
    await expect
      .poll(() => bodies('oak-near'))
      .toMatchObject([
        {
          specversion: '1.0',
          type: 'dev.sluice.window.near',
          subject: 'soon',
          data: { start, queues: [queues[0]] },
        },
      ]);
    expect(JSON.stringify(bodies('oak-near'))).not.toMatch(/fir[/:]/);

    for (const index of [0, 1])
      await expect
        .poll(() => findingOn('down', index))
        .toMatchObject({ status: 'warning', message: expect.stringContaining('it answered 503') });
    expect(JSON.stringify(await doctor(1))).not.toMatch(/SECRET|127\.0\.0\.1/);

    expect(bodies('hanging')).not.toEqual([]);
    await stops.apply('now', { action: 'Hold', queues: ['clusterqueue:oak'] });
    await expect.poll(() => stops.condition('now', 'Ready')).toMatchObject({ status: 'True' });
    await expect.poll(() => bodies('begun')).toMatchObject([{ subject: 'now', data: { action: 'hold' } }]);
    await stops.delete('now');
    await expect
      .poll(() => bodies('ended'))
      .toMatchObject([{ subject: 'now', data: { title: 'A window has ended' } }]);
  },
);

it.concurrent('tells of preempted work and of a drain that is stuck', async ({ expect }) => {
  await world.sandbox.kube.create(KUEUE.priorityClasses, KUEUE.priorityClass('urgent', 100));
  await world.submit('elm', 'victim', { pods: 2 });
  await world.running('elm', 2);
  await world.submit('elm', 'urgent', { priorityClass: 'urgent', script: { stopSeconds: 'never' } });
  for (const name of ['preempted', 'elm-preempted'] as const)
    await expect
      .poll(() => bodies(name))
      .toMatchObject([{ subject: 'elm/victim', data: { by: { kind: 'Job', name: 'urgent' } } }]);

  await world.running('elm', 1);
  await replicas[0]!.api.act('clusterqueue:elm', { action: 'drain' });
  await expect
    .poll(() => bodies('stuck'))
    .toContainEqual(expect.objectContaining({ type: 'dev.sluice.drain.stuck', subject: 'clusterqueue:elm' }));
  expect(bodies('oak-only')).toEqual([]);
});

it.concurrent(
  'tells of a budget, and of a flood of entries in Needs attention in one message',
  async ({ expect }) => {
    const atRisk = {
      code: 'budgetAtRisk',
      title: 'Budget at risk',
      message: 'Soon.',
      queue: '',
      namespace: 'fir',
    } as const;
    for (const { runtime } of replicas) runtime.clusters[0]!.setConcerns('budgets', [atRisk]);
    await Promise.all(
      Array.from({ length: 12 }, (_, index) =>
        world.submit('fir', `lost-${index}`, { queue: `missing-${index}` }),
      ),
    );
    await expect
      .poll(() => bodies('attention'))
      .toMatchObject([{ type: 'dev.sluice.digest', data: { total: 12 } }]);
    await expect
      .poll(() => bodies('budget'))
      .toMatchObject([{ type: 'dev.sluice.budget', data: { code: 'budgetAtRisk' } }]);
  },
);

it('repeats nothing after a restart, and sends what came meanwhile', async () => {
  const start = isoTime(clock.now() + 30 * MINUTE_MS);
  const plan = (name: string) =>
    stopsIn(world.sandbox.kube).apply(name, { action: 'Close', queues: ['clusterqueue:ash'], start });
  await plan('before');
  await expect.poll(async () => (await findingOn('restart', 0))?.message).toContain('It last took a message');
  for (const replica of replicas.splice(0)) await replica.stop();
  await plan('meanwhile');
  replicas = [await serveInProcess(world.sandbox.kubeconfig, { args, clock })];
  await expect.poll(() => bodies('restart').map(({ subject }) => subject)).toEqual(['before', 'meanwhile']);
});
