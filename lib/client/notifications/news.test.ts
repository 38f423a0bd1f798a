import { expect, it } from 'vitest';
import type { QueueList } from '@/lib/model/queues/queue';
import type { WorkState } from '@/lib/model/vocabulary';
import { drainNews, jobNews } from './news';
import type { JobSubscription } from './subscriptions';

const JOB: JobSubscription = {
  kind: 'job',
  id: 'job',
  label: 'train',
  workload: { uid: 'w' },
  admitted: false,
};

it('tells of each start and of the end, once', () => {
  let subscription = JOB;
  const states: WorkState[] = ['pending', 'admitted', 'admitted', 'pending', 'admitted', 'failed'];
  const titles = states.flatMap((state) => {
    const jobs = [{ job: 'job', workload: 'w', state, wasAdmitted: state === 'admitted' }];
    const news = jobNews(subscription, { jobs, complete: true });
    subscription = (news?.next as JobSubscription) ?? subscription;
    return news?.notification?.title ?? [];
  });
  expect(titles).toEqual(['train has started', 'train has started', 'train has failed']);
});

it('takes a missing job for gone only while the data is live', () => {
  expect(jobNews(JOB, { jobs: [], complete: false })).toBeUndefined();
  expect(jobNews(JOB, { jobs: [], complete: true })).toMatchObject({ tentative: true });
});

it.each([
  [['drained', 'draining'], 'live', undefined],
  [['drained', 'drained'], 'live', 'Nothing runs there any more.'],
  [['drained', 'open'], 'live', 'b is open.'],
  [['drained'], 'live', 'b is gone.'],
  [['drained'], 'stale', undefined],
])('of two queues that are %j while the data is %s, says %s', (states, status, body) => {
  const queues = ['volcano:a', 'volcano:b'].map((id) => ({ id, cluster: 'c' }));
  const list = {
    queues: states.map((state, index) => ({ ...queues[index], scheduler: 'volcano', state })),
    sources: [{ cluster: 'c', scheduler: 'volcano', status }],
  } as QueueList;
  expect(drainNews({ kind: 'drain', id: 'id', label: '2 queues', queues }, list)?.notification?.body).toBe(
    body,
  );
});
