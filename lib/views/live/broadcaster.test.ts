import { expect, it, vi } from 'vitest';
import { applyDelta } from '@/lib/model/stream';
import { idleCluster } from '@/test/support/idle-cluster';
import { workRecord } from '@/test/support/records';
import { parseView } from '../catalog';
import { Broadcaster } from './broadcaster';
import type { Frame } from './frame';

const dataOf = ({ plain }: Frame) => JSON.parse(plain.toString().split('data: ')[1]!);

function setUp() {
  const { cluster, context, logger } = idleCluster();
  const broadcaster = new Broadcaster([cluster]);
  const watch = (view: string, listener: (frame: Frame) => void = () => {}) =>
    dataOf(broadcaster.subscribe(parseView(view), [context], listener).snapshot()!);
  const next = (view: string) =>
    new Promise<Frame>((resolve) => broadcaster.subscribe(parseView(view), [context], resolve)).then(dataOf);
  return { source: cluster.sourceOf('clusterqueue:any')!, logger, watch, next };
}

it('keeps a view to the queues that its selector matches, as labels change', async () => {
  const { source, watch } = setUp();
  const put = (name: string, pool: string) => {
    const metadata = {
      name,
      uid: name,
      resourceVersion: '1',
      creationTimestamp: '2027-01-01T00:00:00Z',
      labels: { pool },
    };
    source.store.putQueue(source.driver.readQueue({ metadata }));
  };
  put('a', 'gpu');
  put('b', 'cpu');
  let list = watch('queues?labelSelector=pool%3Dgpu', (frame) => (list = applyDelta(list, dataOf(frame))));
  expect(list.queues).toMatchObject([{ name: 'a' }]);
  put('a', 'cpu');
  put('b', 'gpu');
  await expect.poll(() => list.queues, { timeout: 60_000 }).toMatchObject([{ name: 'b' }]);
  expect(parseView('queues?labelSelector=a b').failure).toContain('is no label selector');
});

it('lists the work that names no queue by the id that it carries', async () => {
  const { source, next } = setUp();
  vi.spyOn(source.watches, 'coverage', 'get').mockReturnValue('all');
  source.store.putWork('lost', workRecord('lost', { queue: 'localqueue:team:' }));
  expect((await next('workloads?queue=localqueue:team:')).workloads).toMatchObject([{ uid: 'lost' }]);
  expect((await next('workloads?queue=team:')).problem.code).toBe('badRequest');
});

it('logs the cause when a view fails, since its viewer is sent to the log', () => {
  const { source, watch, logger } = setUp();
  const err = new Error('a slip of ours');
  vi.spyOn(source, 'describe').mockImplementation(() => {
    throw err;
  });
  expect(watch('attention').problem.code).toBe('internal');
  expect(logger.error).toHaveBeenCalledWith({ err, view: 'attention' }, 'a view failed');
});
