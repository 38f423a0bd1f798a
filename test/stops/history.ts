import { expect, it } from 'vitest';
import type { KubeObject } from '@/lib/kube/types';
import { QUEUE_STOPS_RESOURCE } from '@/lib/stops/resource/definition';
import { KUEUE } from '@/sandbox/kueue/objects';
import {
  activityOf,
  inHours,
  kueueQueue,
  plan,
  server,
  shownStop,
  shows,
  skipHours,
  stops,
  volcanoQueue,
  world,
} from './scene';

export function historyCases() {
  it('reads as called off before its start, and as ended after it', async () => {
    const id = await kueueQueue('cut-short');
    const later = await plan(id, { action: 'drain', start: inHours(100) });
    const begun = await plan(id, { action: 'hold', until: inHours(100) });
    for (const name of [later, begun])
      await server.api.post(`/api/v1/stops/${name}/end`, { waitSeconds: 120 });
    const { endedBy: user, ...calledOff } = await shownStop(later);
    expect([calledOff, await shownStop(begun)]).toMatchObject([
      { phase: 'Ended', calledOff: true },
      { phase: 'Ended', calledOff: false },
    ]);
    expect((await activityOf(id)).filter(({ stopEvent }) => stopEvent)).toMatchObject([
      { action: 'callOffStop', stop: later, user, via: 'api', queue: id },
      { action: 'endStop', stop: begun, user, via: 'api' },
    ]);
  });

  it('does not credit its author with what was done with kubectl', async () => {
    const id = await kueueQueue('meddled');
    const later = await plan(id, { action: 'close', start: inHours(100) });
    const begun = await plan(id, { action: 'hold', until: inHours(100) });
    const patch = { spec: { drainAt: inHours(1) } };
    await world.sandbox.kube.patch(QUEUE_STOPS_RESOURCE, { name: begun }, patch, {
      fieldManager: 'kubectl-edit',
    });
    await expect.poll(() => activityOf(id)).toHaveLength(2);
    skipHours(2);
    await shows(id, { state: 'drained', stoppedBy: { by: 'kubectl-edit' } });
    await stops.remove(later);
    await stops.remove(begun);
    await expect
      .poll(async () =>
        (await activityOf(id))
          .slice(1)
          .map(({ action, user, via }) => `${action} ${user} ${via}`)
          .sort(),
      )
      .toEqual([
        'callOffStop unknown outside',
        'drain kubectl-edit stop',
        'endStop unknown outside',
        'moveStop kubectl-edit outside',
        'restore unknown stop',
      ]);
  });

  it.each([
    ['hold', kueueQueue],
    ['close', kueueQueue],
    ['drain', volcanoQueue],
  ] as const)('hands a %s over to the stop that outlasts it', async (action, makeQueue) => {
    const id = await makeQueue(`relay-${action}`);
    const first = await plan(id, { action, reason: 'First', until: inHours(2) });
    const second = { action, reason: 'Second', start: inHours(1), until: inHours(100) };
    const { body } = await server.api.act(id, { ...second, dryRun: true });
    expect(body.summary).not.toMatch(/nothing to change|as it is now/);
    expect(body.warnings).toContainEqual({
      code: 'prolongsStop',
      message: expect.stringContaining(second.until.slice(0, 10)),
    });
    const codesOf = async (request: object) =>
      (await server.api.act(id, { action, dryRun: true, ...request })).body.warnings.map(({ code }) => code);
    expect(await codesOf({})).toContain('endsWithStop');
    expect(await codesOf({ until: inHours(1) })).toContain('outlastedByStop');
    expect(await codesOf({ start: inHours(3) })).not.toContain('prolongsStop');

    const name = await plan(id, second);
    skipHours(1.5);
    await stops.ready(name);
    await shows(id, { stoppedBy: { reason: 'First', until: second.until } });
    skipHours(1);
    await stops.reaches(first, 'Ended');
    await shows(id, { stoppedBy: { reason: 'Second', until: second.until } });
    await expect
      .poll(() => activityOf(id))
      .toMatchObject([
        { action, stop: first, reason: 'First' },
        { action: 'overlapStop', stop: name, reason: 'Second' },
        { action: 'endStop', stop: first },
      ]);
    if (action !== 'close') return;
    // What the admission policy quotes to someone whose job it refuses.
    const address = { namespace: 'relay-close', name: 'main' };
    await expect
      .poll(async () =>
        Object.values(
          (await world.sandbox.kube.get<KubeObject>(KUEUE.localQueues, address)).metadata.annotations ?? {},
        ),
      )
      .toEqual(['Second']);
  });

  it('gives a hold its own author and reason back when a drain over it is deleted', async () => {
    const id = await kueueQueue('beneath');
    const { body } = await server.api.act(id, { action: 'hold', reason: 'Audit', waitSeconds: 120 });
    await stops.apply('beneath', { action: 'Drain', queues: [id] });
    await stops.ready('beneath');
    await stops.remove('beneath');
    await shows(id, { state: 'held', stoppedBy: { by: body.queue!.stoppedBy!.by, reason: 'Audit' } });
  });
}
