import { expect, it, vi } from 'vitest';
import { isoTime, MINUTE_MS } from '@/lib/model/common/clock';
import { idleCluster } from '@/test/support/idle-cluster';
import { ADMITTED, LOCAL_QUEUE, workload } from '@/test/support/kueue-rules';
import { ManualClock } from '@/test/support/manual-clock';

it('finds a dead end that comes by time alone, tells the views once, and forgets it with the work', () => {
  const clock = new ManualClock();
  const { cluster } = idleCluster(clock);
  const source = cluster.sourceOf(LOCAL_QUEUE)!;
  vi.spyOn(source.watches, 'coverage', 'get').mockReturnValue('all');
  const feed = source.driver.feeds.find(({ role }) => role === 'work')!;
  const object = workload('job', ADMITTED);
  const { conditions } = object.status as { conditions: object[] };
  conditions.push({ type: 'Evicted', status: 'True', lastTransitionTime: isoTime(clock.now()) });
  const after = (minutes: number) => {
    source.takeChanges();
    clock.advance(minutes * MINUTE_MS);
    source.attention.revisit();
    return {
      stuck: [...source.attention.stuckWork()].map(({ code }) => code),
      touched: [...source.takeChanges().queues],
    };
  };

  feed.upsert(object, 'job');
  expect(after(1)).toEqual({ stuck: [], touched: [] });
  expect(after(10)).toEqual({ stuck: ['evictionStuck'], touched: [LOCAL_QUEUE] });
  expect(after(10)).toEqual({ stuck: ['evictionStuck'], touched: [] });
  feed.remove('job');
  expect(after(1)).toEqual({ stuck: [], touched: [] });
});
