import { expect, it } from 'vitest';
import { OPEN } from '@/lib/model/vocabulary';
import { KUEUE } from '@/sandbox/kueue/objects';
import {
  byStops,
  inHours,
  kueueQueue,
  policyOf,
  server,
  setPolicy,
  shows,
  stops,
  volcanoQueue,
  world,
} from './scene';

export function appliedCases() {
  it('stops queues of both schedulers, names those that it cannot, and puts the rest back', async () => {
    const [kueue, volcano] = await Promise.all([kueueQueue('both'), volcanoQueue('both')]);
    await stops.apply('both', { action: 'Hold', queues: [kueue, volcano, 'clusterqueue:typo'] });
    await expect
      .poll(() => stops.results('both'))
      .toEqual({ [kueue]: 'InEffect', [volcano]: 'Unsupported', 'clusterqueue:typo': 'NotFound' });
    const ready = await stops.condition('both', 'Ready');
    expect(ready).toMatchObject({ status: 'False', reason: 'NotFound' });
    expect(ready?.message).toMatch(
      /clusterqueue:typo: There is no such queue\. volcano:both: Volcano cannot hold/,
    );
    await shows(kueue, { state: 'held', stoppedBy: { by: 'QueueStop both', reason: 'both' } });
    expect((await server.api.queue(volcano))?.stops).toBeUndefined();

    const table = await world.sandbox.kube.json<{
      columnDefinitions: { name: string }[];
      rows: { cells: unknown[] }[];
    }>({
      path: '/apis/sluice.dev/v1alpha1/queuestops/both',
      accept: 'application/json;as=Table;v=v1;g=meta.k8s.io',
    });
    const row = Object.fromEntries(
      table.columnDefinitions.map(({ name }, index) => [name, table.rows[0]!.cells[index]]),
    );
    expect(row).toMatchObject({
      Action: 'Hold',
      Phase: 'Active',
      Ready: 'False',
      Queues: '1/3',
      Reason: 'both',
    });

    await stops.remove('both');
    expect(await policyOf('both')).toBe('None');
    expect(await byStops(kueue)).toMatchObject([
      { action: 'hold', stop: 'both' },
      { action: 'restore', after: OPEN },
    ]);
  });

  it('is Ready only once the drained pods have ended', async () => {
    const id = await kueueQueue('slow');
    await world.submit('slow', 'train', { script: { stopSeconds: 'never' } });
    await world.running('slow', 1);
    await stops.apply('slow', { action: 'Drain', queues: [id] });
    await shows(id, { state: 'draining', counts: { admitted: 0 } });
    expect(await stops.condition('slow', 'Ready')).toMatchObject({ status: 'False', reason: 'Stopping' });
    await world.sandbox.nodes.release({ namespace: 'slow' });
    await stops.ready('slow');
    await stops.remove('slow');
    await shows(id, { state: 'open', counts: { admitted: 1 } });
  });

  it('combines with others, and restores when the last one ends', async () => {
    const queues = [await kueueQueue('overlap')];
    for (const action of ['Hold', 'Drain', 'Close']) {
      await stops.apply(`overlap-${action.toLowerCase()}`, { action, queues });
      await stops.ready(`overlap-${action.toLowerCase()}`);
    }
    await shows(queues[0]!, { own: { closed: true, stop: 'drain' } });
    await stops.remove('overlap-drain');
    await shows(queues[0]!, { own: { closed: true, stop: 'hold' }, stoppedBy: { reason: 'overlap-hold' } });
    await stops.remove('overlap-hold');
    await shows(queues[0]!, { own: { closed: true, stop: 'none' } });
    await stops.remove('overlap-close');
    await shows(queues[0]!, { own: OPEN });
  });

  it('leaves what was stopped before, and what someone made stricter meanwhile', async () => {
    const [before, meanwhile] = await Promise.all([kueueQueue('before'), kueueQueue('meanwhile')]);
    await setPolicy('before', 'Hold');
    await shows(before, { state: 'held' });
    await stops.apply('lenient', { action: 'Hold', queues: [before, meanwhile], end: inHours(100) });
    await stops.ready('lenient');
    await shows(meanwhile, { stoppedBy: { until: expect.any(String) } });
    await setPolicy('meanwhile', 'HoldAndDrain');
    await shows(meanwhile, { state: 'drained' });
    expect((await server.api.queue(before))?.stoppedBy?.until).toBeUndefined();
    await stops.remove('lenient');
    expect([await policyOf('before'), await policyOf('meanwhile')]).toEqual(['Hold', 'HoldAndDrain']);
  });

  it('does not mistake a drain from above for a wish to stay stopped', async () => {
    const [above, below] = [await kueueQueue('along'), 'localqueue:along:main'];
    await stops.apply('along-below', { action: 'Hold', queues: [below] });
    await stops.ready('along-below');
    await stops.apply('along-above', { action: 'Drain', queues: [above] });
    await stops.ready('along-above');
    expect(await policyOf('main', 'along')).toBe('HoldAndDrain');
    await stops.remove('along-above');
    await stops.remove('along-below');
    expect(await policyOf('main', 'along')).toBe('None');
  });

  it('follows its selector as queues come to match and cease to', async () => {
    await kueueQueue('picked');
    const { kube } = world.sandbox;
    await stops.apply('picked', {
      action: 'Hold',
      selector: { kinds: ['LocalQueue'], namespaces: ['picked'], labels: { tier: 'low' } },
    });
    await expect.poll(() => stops.condition('picked', 'Ready')).toMatchObject({ reason: 'NoQueues' });
    const metadata = { namespace: 'picked', name: 'late', labels: { tier: 'low' } };
    await kube.create(KUEUE.localQueues, { ...KUEUE.localQueue('picked', 'late', 'picked'), metadata });
    await stops.ready('picked');
    expect([await policyOf('late', 'picked'), await policyOf('main', 'picked')]).toEqual(['Hold', 'None']);
    await kube.patch(KUEUE.localQueues, metadata, { metadata: { labels: { tier: 'high' } } });
    await expect.poll(() => policyOf('late', 'picked')).toBe('None');
    await stops.remove('picked');
  });

  it('closes and reopens a Volcano tree', async () => {
    const queues = [await volcanoQueue('tree'), await volcanoQueue('twig', 'tree')];
    await stops.apply('tree', { action: 'Close', queues });
    await stops.ready('tree');
    await shows('volcano:twig', { state: 'closed', inheritedFrom: 'volcano:tree' });
    await stops.remove('tree');
    for (const id of queues) await shows(id, { state: 'open' });
  });

  it('calls a delete off when it is deleted itself', async () => {
    const id = await kueueQueue('spared');
    await world.submit('spared', 'last');
    await shows(id, { counts: { admitted: 1 } });
    await stops.apply('spared', { action: 'Close', then: 'Delete', queues: [id] });
    await stops.ready('spared');
    await stops.remove('spared');
    await shows(id, { state: 'open' });
  });
}
