import { expect, it } from 'vitest';
import { Store } from '@/lib/store/store';
import { kubeObject } from '@/test/support/kueue-rules';
import { readQueue } from './read-queue';
import type { VolcanoQueue, VolcanoWork, VolcanoWorld } from './types';
import { VolcanoExplainer } from './why';
import { workFeeds } from './work-feeds';

const GPU = 'nvidia.com/gpu';

const group = (name: string, minResources: object, status = {}, queue = 'team') =>
  kubeObject(name, { queue, minResources }, status);

function explain(groups: ReturnType<typeof group>[], { minor = 15, state = 'Open' } = {}) {
  const store = new Store<VolcanoQueue, VolcanoWork>();
  const capability = { [GPU]: 8, cpu: 0 };
  store.putQueue(readQueue(kubeObject('team', { capability }, { state }, { namespace: undefined })));
  const [feed] = workFeeds(store);
  for (const one of groups) feed!.upsert(one, one.metadata.name);
  const world = {
    records: store,
    release: () => ({ min: minor, max: minor }),
    feed: () => ({ status: 'live' }),
  } as unknown as VolcanoWorld;
  return new VolcanoExplainer(world, () => true).why(store.work('uid-job')!);
}

it.each([
  ['a missing queue', [group('job', {}, {}, 'gone')], 'queueMissing'],
  ['more than the capability', [group('job', { [GPU]: 9 })], 'neverFits'],
  ['all of the capability', [group('job', { [GPU]: 8 })], 'inLine'],
  ['cores, of which 0 means no limit', [group('job', { cpu: 500 })], 'inLine'],
  ['no nodes', [group('job', {}, { phase: 'Inqueue' })], 'waitingForNodes'],
  ['a broken gang', [group('job', {}, { phase: 'Unknown' })], 'podsNotRunning'],
  ['running', [group('job', {}, { phase: 'Running' })], undefined],
])('%s gives its code', (_, groups, code) => expect(explain(groups)?.code).toBe(code));

it('counts what is admitted but not yet placed as taken', () => {
  const groups = [group('job', { [GPU]: 8 }), group('other', { [GPU]: 6 }, { phase: 'Inqueue' })];
  expect(explain(groups)).toMatchObject({ code: 'quotaShort', message: `Needs 8 ${GPU}, 2 are free.` });
});

it.each([
  [6, /^It is within/],
  [7, /is closed, and refuses its pods/],
  [12, /is closed, and starts nothing until it is opened/],
])('says what a closed queue does on 1.%i', (minor, message) => {
  expect(explain([group('job', {})], { minor, state: 'Closing' })?.message).toMatch(message);
});

it('quotes Unschedulable only while it is the later condition', () => {
  const said = (scheduledAt: string) => {
    const conditions = [
      {
        type: 'Unschedulable',
        status: 'True',
        message: 'no room',
        lastTransitionTime: '2027-01-01T02:00:00Z',
      },
      { type: 'Scheduled', status: 'True', lastTransitionTime: `2027-01-01T${scheduledAt}:00Z` },
    ];
    return explain([group('job', {}, { phase: 'Inqueue', conditions })])?.schedulerMessage;
  };
  expect([said('01:00'), said('03:00')]).toEqual(['no room', undefined]);
});
