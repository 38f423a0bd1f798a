import { expect, it, vi } from 'vitest';
import { idleCluster } from '@/test/support/idle-cluster';
import { ManualClock } from '@/test/support/manual-clock';
import { actionRecord } from '@/test/support/records';
import { OutsideChanges } from './outside-changes';

const HELD = { closed: false, stop: 'hold' } as const;

it.each([
  ['sluice', []],
  ['kubectl-patch', ['hold by kubectl-patch']],
])('judges a change by %s under the parent that the queue had then', async (manager, recorded) => {
  const clock = new ManualClock();
  const { cluster } = idleCluster(clock);
  const outside = new OutsideChanges(cluster);
  const { store, driver } = cluster.sourceOf('clusterqueue:top')!;
  const drain = actionRecord('drain', {
    takenAlong: [{ id: 'localqueue:team:main', uid: 'main', before: HELD }],
  });
  vi.spyOn(cluster.actions, 'ofQueue').mockImplementation((uid) => (uid === 'top' ? [drain] : []));
  const add = vi.spyOn(cluster.actions, 'add').mockResolvedValue();

  let version = 0;
  function put(name: string, namespace?: string, spec: object = {}) {
    const managedFields = [{ manager, fieldsV1: { 'f:spec': { 'f:stopPolicy': {} } } }];
    const stamps = { uid: name, resourceVersion: `${++version}`, creationTimestamp: '2027-01-01T00:00:00Z' };
    store.putQueue(driver.readQueue({ metadata: { name, namespace, managedFields, ...stamps }, spec }));
    return new Promise((seen) => cluster.subscribe(seen));
  }
  await put('top');
  await put('main', 'team', { clusterQueue: 'top', stopPolicy: 'HoldAndDrain' });
  await put('main', 'team', { clusterQueue: 'top', stopPolicy: 'Hold' });

  store.removeQueue('clusterqueue:top');
  clock.advance(2_000);
  await outside.record(() => true);
  expect(add.mock.calls.map(([{ action, user }]) => `${action} by ${user}`)).toEqual(recorded);
});
