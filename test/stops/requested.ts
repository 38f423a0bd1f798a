import { expect, it } from 'vitest';
import type { BatchAnswer } from '@/lib/model/actions/batch';
import { KUEUE, type QuotaOutline } from '@/sandbox/kueue/objects';
import { inHours, kueueQueue, policyOf, server, shows, stops, volcanoQueue, world } from './scene';

export function requestedCases() {
  it('refuses an Open by naming itself, and can be ended instead', async () => {
    const id = await kueueQueue('named');
    const request = { action: 'hold', reason: 'Firmware', until: inHours(100) } as const;
    const preview = await server.api.act(id, { ...request, dryRun: true });
    expect(preview.body.warnings.map(({ code }) => code)).toContain('mustBeRunning');
    expect(await stops.get(preview.body.stop!.name)).toBeUndefined();

    const both = await Promise.all([1, 2].map(() => server.api.act(id, { ...request, waitSeconds: 120 })));
    expect(both.map(({ body }) => body.outcome)).toEqual(['done', 'done']);
    const { name } = both[0]!.body.stop!;
    await shows('localqueue:named:main', {
      stoppedBy: { reason: 'Firmware', until: request.until },
      stops: [{ name, inheritedFrom: id }],
    });
    expect(await server.api.act(id, { action: 'open' })).toMatchObject({
      status: 409,
      body: { code: 'stopActive', detail: expect.stringContaining(name) },
    });

    expect(await server.api.post(`/api/v1/stops/${name}/end`, { waitSeconds: 120 })).toMatchObject({
      status: 200,
      body: { stop: { phase: 'Ended', endedBy: expect.any(String), queues: [{ id, result: 'Restored' }] } },
    });
    expect(await policyOf('named')).toBe('None');
    await expect.poll(async () => (await stops.get(name))?.metadata.finalizers).toBeUndefined();
    expect((await server.api.act(id, request)).body.stop?.name).not.toBe(name);
  });

  it('takes a batch as one stop, without the queues that cannot have it', async () => {
    const queues = await Promise.all([kueueQueue('many'), volcanoQueue('many')]);
    const request = {
      action: 'hold',
      queues: [...queues, 'clusterqueue:typo'],
      until: inHours(100),
      waitSeconds: 120,
    };
    const { body } = await server.api.post<{ stop: { name: string } }>('/api/v1/batches', request);
    expect(body).toMatchObject({
      results: [{ outcome: 'done' }, { problem: { code: 'unavailable' } }, { problem: { code: 'notFound' } }],
    });
    expect(await stops.results(body.stop.name)).toEqual({ 'clusterqueue:many': 'InEffect' });
  });

  it.each([
    [{ action: 'hold', until: '18:00' }, 'until: must be an RFC 3339 time'],
    [{ action: 'hold', until: '2020-01-01T00:00:00Z' }, 'until: 2020-01-01T00:00:00Z has passed'],
    [{ action: 'drain', start: '2020-01-01T00:00:00Z' }, 'start: 2020-01-01T00:00:00Z has passed'],
    [
      { action: 'hold', start: '2099-01-02T00:00:00Z', until: '2099-01-01T00:00:00Z' },
      'until: must be after start',
    ],
    [{ action: 'close', drainAt: '2099-01-01T00:00:00Z' }, 'drainAt: only a hold'],
    [{ action: 'open', start: '2099-01-01T00:00:00Z' }, 'open takes no time'],
    [{ action: 'delete', start: '2099-01-01T00:00:00Z' }, 'needs "wait"'],
  ] as const)('is not made of %j', async (request, why) => {
    expect(await server.api.act('volcano:default', request)).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining(why) },
    });
  });

  it.each(['kueue', 'volcano'])(
    'deletes at once in %s if the last job ends after the preview',
    async (scheduler) => {
      const name = `emptied-${scheduler}`;
      const id = await (scheduler === 'kueue' ? kueueQueue(name) : volcanoQueue(name));
      await (scheduler === 'kueue' ? world.submit(name, 'last') : world.submitToVolcano(name, 'last'));
      await world.running(name, 1);
      await shows(id, { counts: { admitted: 1 } });
      const request = { action: 'delete', ifBusy: 'wait' } as const;
      const { plan } = (await server.api.act(id, { ...request, dryRun: true })).body;
      const close = (await server.api.act(id, { action: 'close', dryRun: true })).body;
      expect((await server.api.act(id, { ...request, plan: close.plan })).status).toBe(409);
      expect((await server.api.act(id, { ...request, ifBusy: 'cancel', plan })).body).toMatchObject({
        code: 'harmGrew',
      });
      await world.sandbox.nodes.finish({ namespace: name });
      await shows(id, { counts: { admitted: 0 } });
      expect((await server.api.act(id, { ...request, plan, waitSeconds: 120 })).body).toMatchObject({
        outcome: 'done',
        queue: null,
      });
    },
  );

  it('does not ask for a whole cohort to be stopped when it is', async () => {
    const queues = await Promise.all(
      ['east', 'west'].map((name) => world.kueueQueue(name, { cohort: 'compass' })),
    );
    for (const id of queues) await shows(id, { state: 'open' });
    const codesOf = async (request: object) =>
      (
        await server.api.post<BatchAnswer>('/api/v1/batches', { queues, dryRun: true, ...request })
      ).body.warnings.map(({ code }) => code);
    expect(await codesOf({ action: 'drain', queues: queues.slice(1) })).toEqual(['stillLends']);
    expect(await codesOf({ action: 'drain' })).toEqual([]);
    expect(await codesOf({ action: 'drain', until: inHours(1) })).toEqual(['mustBeRunning']);
    expect(await codesOf({ action: 'delete', queues: queues.slice(1) })).toEqual(['cohortShrinks']);
    expect(await codesOf({ action: 'delete' })).toEqual([]);
  });

  it('nor when it has a parent, but names the queues outside it that can borrow', async () => {
    for (const name of ['inner', 'outer'])
      await world.sandbox.kube.create(KUEUE.cohorts, KUEUE.cohort(name, { parent: 'firm' }));
    const add = async (name: string, cohort: string, cpu: QuotaOutline[string][string] = 2) => {
      const id = await world.kueueQueue(name, { cohort, quota: { plain: { cpu } } });
      await shows(id, { state: 'open', cohortParents: ['firm'] });
      return id;
    };
    const queues = [await add('inner-a', 'inner'), await add('inner-b', 'inner')];
    const warnings = async () =>
      (await server.api.post<BatchAnswer>('/api/v1/batches', { action: 'drain', queues, dryRun: true })).body
        .warnings;
    await add('frugal', 'outer', { nominalQuota: 2, borrowingLimit: 0 });
    const other = await world.kueueQueue('unlike', { cohort: 'outer', quota: { plain: { memory: '1Gi' } } });
    await shows(other, { state: 'open' });
    expect(await warnings()).toEqual([]);
    await add('greedy', 'outer');
    expect(await warnings()).toEqual([
      {
        code: 'lendsOutsideCohort',
        message: 'This quota is also lent outside inner, through firm. Can still borrow it: greedy.',
      },
    ]);
  });

  it.each(['kueue', 'volcano'])('deletes a queue of %s once it is empty', async (scheduler) => {
    const name = `leaving-${scheduler}`;
    const id = await (scheduler === 'kueue' ? kueueQueue(name) : volcanoQueue(name));
    await (scheduler === 'kueue' ? world.submit(name, 'last') : world.submitToVolcano(name, 'last'));
    await world.running(name, 1);
    await shows(id, { counts: { admitted: 1 } });
    const { status, body } = await server.api.act(id, { action: 'delete', ifBusy: 'wait' });
    expect([status, body.stop?.thenDelete]).toEqual([202, true]);
    await stops.ready(body.stop!.name);
    await shows(id, { state: 'closing', counts: { admitted: 1 } });
    await world.sandbox.nodes.finish({ namespace: name });
    await stops.reaches(body.stop!.name, 'Ended');
    expect(await server.api.queue(id)).toBeUndefined();
    expect(await stops.condition(body.stop!.name, 'Ready')).toMatchObject({
      status: 'True',
      reason: 'Deleted',
    });
  });
}
