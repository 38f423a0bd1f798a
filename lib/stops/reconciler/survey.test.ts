import { expect, it, vi } from 'vitest';
import { readStop } from '@/lib/stops/resource/record';
import { idleCluster } from '@/test/support/idle-cluster';
import type { Steps } from './steps';
import { lookAt } from './survey';

it('does not take a queue in a namespace that is not watched for one that has gone', () => {
  const id = 'localqueue:theirs:main';
  const open = { closed: false, stop: 'none' };
  const memory = { before: open, imposed: { ...open, stop: 'hold' }, revision: 1 };
  const stop = readStop({
    metadata: { name: 'night', uid: 'u', resourceVersion: '1', creationTimestamp: '2027-01-01T00:00:00Z' },
    spec: { queues: [id], action: 'Hold', reason: 'Repairs' },
    status: { queues: [{ id, uid: 'q', result: 'InEffect', memory }] },
  })!;
  const { cluster } = idleCluster();
  const entryWatching = (...namespaces: string[]) => {
    vi.spyOn(cluster.sourceOf(id)!.schedulerState, 'feed').mockReturnValue({
      status: 'live',
      since: 0,
      namespaces,
    });
    return lookAt(cluster, {} as Steps, id, [stop], 0).entries.get(stop);
  };
  expect(entryWatching('ours')).toMatchObject({ result: 'Failed', memory });
  expect(entryWatching('ours', 'theirs')).toMatchObject({ result: 'NotFound' });
});
