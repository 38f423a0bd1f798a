import { expect, it } from 'vitest';
import { KUEUE } from '@/sandbox/kueue/objects';
import {
  byStops,
  inHours,
  kueueQueue,
  policyOf,
  server,
  setPolicy,
  shows,
  skipHours,
  startServer,
  stops,
  world,
} from './scene';

export function timeCases() {
  it('holds, drains and restores on time, gives way to GitOps, and never runs a window late', async () => {
    const [id, fought, missed, renewed] = await Promise.all([
      kueueQueue('window'),
      kueueQueue('fought'),
      kueueQueue('missed'),
      kueueQueue('renewed'),
    ]);
    await world.submit('window', 'train');
    await shows(id, { counts: { admitted: 1 } });
    const times = { start: inHours(1), drainAt: inHours(3), end: inHours(7) };
    await stops.apply('window', { action: 'Hold', queues: [id], ...times });
    await stops.apply('missed', { action: 'Drain', queues: [missed], start: inHours(5), end: inHours(6) });
    await stops.apply('renewed', {
      action: 'Close',
      then: 'Delete',
      queues: ['localqueue:renewed:main'],
      start: inHours(5),
    });
    await shows('localqueue:window:main', {
      state: 'open',
      stops: [{ phase: 'Scheduled', start: times.start, until: times.end }],
    });

    await stops.apply('fought', { action: 'Drain', queues: [fought] });
    for (const drains of [1, 2]) {
      await expect.poll(() => byStops(fought)).toMatchObject(Array(drains).fill({ phase: 'done' }));
      await setPolicy('fought', 'None', 'argocd-controller');
    }
    await expect
      .poll(() => stops.condition('fought', 'Contested'))
      .toMatchObject({
        status: 'True',
        message: expect.stringMatching(/The drain was undone 2 times.* tries again at .*Argo CD/),
      });
    expect(await policyOf('fought')).toBe('None');

    skipHours(2);
    await stops.ready('window');
    await shows(id, { state: 'held', counts: { admitted: 1 }, stoppedBy: { until: times.end } });
    await stops.ready('fought');
    expect(await byStops(fought)).toHaveLength(3);

    skipHours(2);
    await shows(id, { state: 'drained', counts: { admitted: 0 } });

    await server.stop();
    await world.sandbox.kube.delete(KUEUE.localQueues, { namespace: 'renewed', name: 'main' });
    await world.sandbox.kube.create(KUEUE.localQueues, KUEUE.localQueue('renewed', 'main', 'renewed'));
    skipHours(4);
    await startServer();
    await stops.reaches('window', 'Ended');
    await shows(id, { state: 'open', counts: { admitted: 1 } });
    await stops.reaches('missed', 'Missed');
    expect(await byStops(missed)).toEqual([]);
    await stops.reaches('renewed', 'Ended');
    await shows(renewed, { children: ['localqueue:renewed:main'] });
    await shows('localqueue:renewed:main', { state: 'open' });
  });

  it('lets one of two replicas act, and the other take over', async () => {
    const id = await kueueQueue('replicas');
    const leader = server;
    await startServer();
    await stops.apply('replicas', { action: 'Hold', queues: [id] });
    await stops.ready('replicas');
    await leader.stop();
    await stops.remove('replicas');
    await expect.poll(() => byStops(id)).toMatchObject([{ action: 'hold' }, { action: 'restore' }]);
  });
}
