import { readFile } from 'node:fs/promises';
import { expect, it, onTestFinished } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { QUEUE_ACTIONS_RESOURCE, toQueueAction } from '@/lib/cluster/queue-action';
import { DEFINITIONS } from '@/lib/kube/custom-resource';
import type { KubeObject } from '@/lib/kube/types';
import type { Activity } from '@/lib/model/actions/activity';
import { actionRecord } from '../support/records';
import {
  activityOf,
  inHours,
  kueueQueue,
  move,
  plan,
  policyOf,
  server,
  shows,
  skipHours,
  startServer,
  stops,
  world,
} from './scene';

export function moveCases() {
  it('outlasts its first end, and says who moved it and why', async () => {
    const id = await kueueQueue('overrun');
    const request = { action: 'hold', reason: 'Drivers', until: inHours(1) } as const;
    const name = await plan(id, request);
    await world.submit('overrun', 'waiting');
    await shows(id, { counts: { pending: 1 } });
    const until = inHours(4);
    const { body: preview } = await move(name, { until, drainAt: null, dryRun: true });
    expect(preview).toMatchObject({
      outcome: 'preview',
      summary: expect.stringMatching(/^Moves the end from .* to /),
      destructive: false,
      impact: { waits: { count: 1 } },
      stop: { until },
    });
    await shows(id, { stoppedBy: { until: request.until } });

    const moved = await move(name, {
      until,
      reason: 'One node is left',
      plan: preview.plan,
      waitSeconds: 120,
    });
    expect(moved).toMatchObject({
      status: 200,
      body: { outcome: 'done', stop: { until, reason: 'Drivers' } },
    });
    expect((await move(name, { until, plan: preview.plan })).body.outcome).toBe('unchanged');
    expect(await move(name, { until: inHours(9), plan: preview.plan })).toMatchObject({
      status: 409,
      body: { code: 'changed' },
    });
    expect((await server.api.act(id, { ...request, dryRun: true })).body.stop?.name).not.toBe(name);

    // The controller has made a pass at the later time once it has ended this one.
    await stops.apply('overrun-witness', { action: 'Close', queues: [id], end: inHours(1) });
    await stops.ready('overrun-witness');
    skipHours(2);
    await stops.reaches('overrun-witness', 'Ended');
    expect(await policyOf('overrun')).toBe('Hold');
    skipHours(3);
    await stops.reaches(name, 'Ended');
    expect(await policyOf('overrun')).toBe('None');
    expect((await activityOf(id)).filter(({ action }) => action === 'moveStop')).toMatchObject([
      {
        name: moved.body.record,
        via: 'api',
        stop: name,
        reason: 'One node is left',
        stopEvent: { summary: preview.summary },
      },
    ]);
    expect(await move(name, { until: inHours(1) })).toMatchObject({
      status: 409,
      body: { detail: expect.stringContaining('make a new stop') },
    });
  });

  it('previews an earlier drain, refuses it once the harm has grown, and puts one off freely', async () => {
    const id = await kueueQueue('hurried');
    await world.submit('hurried', 'first');
    await shows(id, { counts: { admitted: 1 } });
    const name = await plan(id, {
      action: 'hold',
      start: inHours(1),
      drainAt: inHours(5),
      until: inHours(9),
    });
    const [sooner, later] = [{ drainAt: inHours(2) }, { drainAt: inHours(6) }];
    const { body: hurry } = await move(name, { ...sooner, dryRun: true });
    const { body: delay } = await move(name, { ...later, dryRun: true });
    expect([hurry, delay]).toMatchObject([
      { destructive: true, impact: { evicted: { count: 1 } } },
      { destructive: false },
    ]);
    const { body: longer } = await move(name, { until: inHours(10), dryRun: true });
    expect(
      [longer, delay].map(({ warnings }) => warnings.some(({ code }) => code === 'drainStands')),
    ).toEqual([true, false]);
    await world.submit('hurried', 'second');
    await shows(id, { counts: { admitted: 2 } });
    expect((await move(name, { ...sooner, plan: hurry.plan })).body).toMatchObject({ code: 'harmGrew' });
    expect((await move(name, { ...sooner, plan: delay.plan })).status).toBe(409);
    expect(await move(name, { ...later, plan: delay.plan })).toMatchObject({
      status: 202,
      body: { stop: later },
    });
    expect((await move(name, { clear: ['drainAt'] })).body.stop).not.toHaveProperty('drainAt');

    await move(name, sooner);
    skipHours(3);
    await shows(id, { state: 'drained' });
    expect(await move(name, { drainAt: inHours(1) })).toMatchObject({
      status: 422,
      body: { detail: expect.stringContaining('drain has begun') },
    });
    expect((await move(name, { until: inHours(20), waitSeconds: 120 })).body.outcome).toBe('done');
  });

  it('keeps its times in order, and in the future', async () => {
    const id = await kueueQueue('orderly');
    const name = await plan(id, {
      action: 'hold',
      start: inHours(102),
      drainAt: inHours(104),
      until: inHours(106),
    });
    const close = await plan(id, { action: 'close', start: inHours(102) });
    const removal = await plan(id, { action: 'delete', ifBusy: 'wait', start: inHours(1000) });
    for (const [stop, request, why] of [
      [name, {}, 'give it, or drainAt'],
      [name, { until: '18:00' }, 'RFC 3339'],
      [name, { until: inHours(-1) }, 'has passed'],
      [name, { until: inHours(103) }, 'until: must be after drainAt'],
      [name, { drainAt: inHours(107) }, 'until: must be after drainAt'],
      [name, { drainAt: inHours(101) }, 'drainAt: must be after start'],
      [close, { drainAt: inHours(103) }, 'only a hold'],
      [removal, { until: inHours(2000) }, 'has no end'],
    ] as const)
      expect(await move(stop, request)).toMatchObject({
        status: 400,
        body: { detail: expect.stringContaining(why) },
      });
    expect((await move('no-such-stop', { until: inHours(1) })).status).toBe(404);
    expect((await stops.get(name))?.metadata.generation).toBe(1);
  });

  it('is moved under the definitions of the first release, which cannot keep the record of it', async () => {
    const { kube } = world.sandbox;
    const probe = toQueueAction(actionRecord('probe', { action: 'moveStop' }));
    const keepsRecord = () =>
      kube.create(QUEUE_ACTIONS_RESOURCE, probe, { dryRun: true }).then(
        () => true,
        () => false,
      );
    const id = await kueueQueue('elder');
    const name = await plan(id, { action: 'hold', until: inHours(100) });
    const pinned = await readFile(new URL('../released/pins/39b5d09/add-ons.yaml', import.meta.url), 'utf8');
    // A second after a definition changes, the API server ends its watches, and a server would be stale for a moment.
    async function define(definitions: KubeObject[], isCurrent: boolean) {
      await server.stop();
      // The API server takes them up in order, so the probe's own definition comes last.
      for (const name of ['queuestops.sluice.dev', 'queueactions.sluice.dev']) {
        const { spec } = definitions.find(({ metadata }) => metadata.name === name)!;
        await kube.patch(DEFINITIONS, { name }, { spec });
      }
      await expect.poll(keepsRecord).toBe(isCurrent);
      await startServer();
    }
    const current = await kube.list(DEFINITIONS);
    onTestFinished(() => define(current, true));
    await define(
      parseAllDocuments(pinned).map((one) => one.toJS() as KubeObject),
      false,
    );

    const times = { drainAt: inHours(150), until: inHours(200) };
    expect((await move(name, { ...times, waitSeconds: 120 })).body).toMatchObject({
      outcome: 'done',
      stop: times,
    });
    const { body } = await server.api.get<Activity>(`/api/v1/actions?queue=${id}&action=moveStop`);
    expect(body).toMatchObject({ total: 1, logs: [{ status: 'memory' }] });
    await shows(id, { historyKept: true });
  });
}
