import { expect, it, vi } from 'vitest';
import { idleCluster } from '@/test/support/idle-cluster';
import { renderMetrics } from './metrics';

it('keeps each family in one piece, with every queue once, however many there are', async () => {
  const { cluster } = idleCluster();
  const source = cluster.sourceOf('clusterqueue:any')!;
  vi.spyOn(source.watches, 'countsAreCurrent', 'get').mockReturnValue(true);
  const names = Array.from({ length: 60 }, (_, index) => `q${index}`);
  for (const name of names)
    source.store.putQueue(
      source.driver.readQueue({ metadata: { name, uid: name, creationTimestamp: '2027-01-01T00:00:00Z' } }),
    );
  const pieces = await renderMetrics([cluster], { ledger: { enabled: false }, budgets: { latest: [] } });
  const text = pieces.join('');
  const families = text.split('\n\n').filter((family) => family.startsWith('# HELP sluice_'));
  for (const family of families) {
    const [help, type, ...samples] = family.split('\n');
    const name = help!.split(' ')[2];
    expect(type).toBe(`# TYPE ${name} gauge`);
    expect(samples.filter((line) => !line.startsWith(`${name}{`))).toEqual([]);
  }
  expect(families.filter((family) => family.startsWith('# HELP sluice_queue_info '))).toHaveLength(1);
  expect([...text.matchAll(/queue_name="(\w+)"/g)].map(([, name]) => name)).toEqual(names);
});
