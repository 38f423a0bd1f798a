import { expect, it, vi } from 'vitest';
import { decline } from '@/lib/forecast/forecast';
import { idleCluster } from '@/test/support/idle-cluster';
import { ManualClock } from '@/test/support/manual-clock';
import { queueRecord, workRecord } from '@/test/support/records';
import { Forecaster } from '.';

it('replays a pool once for all who look at it, though they came at different times', async () => {
  const clock = new ManualClock();
  const { cluster } = idleCluster(clock);
  const source = cluster.sourceOf('clusterqueue:any')!;
  source.driver.admission = undefined;
  vi.spyOn(source, 'queueStatus').mockReturnValue({
    state: 'open',
    own: { stop: 'none' },
    warnings: [],
    blockers: [],
  });
  source.store.putQueue(queueRecord('queue'));
  const all = ['a', 'b', 'c'].map((uid) => workRecord(uid, { rankedAt: '2027-01-01T00:00:00Z' }));
  for (const work of all) source.store.putWork(work.uid, work);
  const read = vi.fn(async () => decline('unavailable', 'It stands for any answer.'));
  const forecaster = new Forecaster(cluster, source, { enabled: true, keyOf: async () => ({}), read });

  // Each of three viewers asks every 5 s, and they began 6 s apart.
  for (let second = 0; second < 90; second++) {
    if (second === 30) read.mockClear();
    for (const [index, work] of all.entries())
      if (second >= 6 * index && (second - 6 * index) % 5 === 0) await forecaster.learn([work]);
    clock.advance(1000);
  }
  expect(read).toHaveBeenCalledTimes(60 / 15);
  expect(all.filter((work) => forecaster.of(work))).toEqual(all);
});
