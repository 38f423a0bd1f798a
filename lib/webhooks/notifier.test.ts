import { expect, it, onTestFinished, vi } from 'vitest';
import { DAY_MS, HOUR_MS, isoTime } from '@/lib/model/common/clock';
import { readStop } from '@/lib/stops/resource/record';
import { idleCluster } from '@/test/support/idle-cluster';
import { ManualClock } from '@/test/support/manual-clock';
import { webhook } from '@/test/support/webhooks';
import { Notifier } from './notifier';
import { Outbox } from './outbox';

function notifierOf(startsInMs: number, more: { annotations?: object; status?: object } = {}) {
  const clock = new ManualClock(0);
  const { cluster } = idleCluster(clock);
  const metadata = {
    name: 'upgrade',
    uid: 'uid',
    resourceVersion: '1',
    creationTimestamp: isoTime(0),
    annotations: { ...more.annotations },
  };
  const spec = { action: 'Hold', queues: ['clusterqueue:a'], reason: 'drivers', start: isoTime(startsInMs) };
  vi.spyOn(cluster.stops, 'all').mockReturnValue([readStop({ metadata, spec, status: more.status })!]);
  const add = vi.spyOn(Outbox.prototype, 'add').mockImplementation(() => {});
  const webhooks = [webhook({ url: 'http://127.0.0.1/unused', leadTime: '2h' })];
  const notifier = new Notifier(
    cluster,
    { webhooks, publicUrl: undefined, hideSharedQueues: false },
    () => true,
  );
  onTestFinished(() => (notifier.stop(), add.mockRestore()));
  notifier.leaseRead({});
  return { clock, add, titles: () => add.mock.calls.flatMap(([events]) => events.map(({ title }) => title)) };
}

it('sleeps until a window comes near, and has no timer after that', async () => {
  const { clock, add, titles } = notifierOf(DAY_MS);
  clock.advance(22 * HOUR_MS - 1);
  expect(add.mock.calls).toEqual([[[]]]);
  clock.advance(1);
  await vi.waitFor(() => expect(titles()).toEqual(['A window is near']), { timeout: 60_000 });
  expect(clock.waiting).toBe(0);
});

it.each([
  [HOUR_MS, ['A window was called off']],
  [DAY_MS, []],
])('tells of a window that is called off %i ms ahead only if it was near', (startsInMs, expected) => {
  const status = { phase: 'Ended', endedAt: isoTime(0) };
  expect(notifierOf(startsInMs, { annotations: { 'sluice.dev/ended-by': 'ada' }, status }).titles()).toEqual(
    expected,
  );
});
