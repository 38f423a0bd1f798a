import { expect, it } from 'vitest';
import { noCounts } from '@/lib/model/vocabulary';
import { inClusters } from './cluster-filter';

const admitted = (count: number) => ({ ...noCounts(), admitted: count });
const total = (cluster: string, own: number, copies?: number) => ({
  cluster,
  scheduler: 'any',
  withoutQueue: 0,
  counts: admitted(own),
  copies: copies ? { hub: admitted(copies) } : undefined,
  gpus: admitted(8 * own),
  copiedGpus: copies ? { hub: admitted(8 * copies) } : undefined,
});
const list = { queues: [], sources: [], totals: [total('hub', 5), total('east', 1, 3), total('west', 0, 2)] };

it.each([
  [[], 6],
  [['hub', 'east'], 6],
  [['east'], 4],
  [['east', 'west'], 6],
])('counts each job once in %j', (clusters, expected) => {
  const { totals } = inClusters(list, clusters);
  expect(totals.reduce((sum, { counts }) => sum + counts!.admitted, 0)).toBe(expected);
  expect(totals.reduce((sum, { gpus }) => sum + gpus!.admitted, 0)).toBe(8 * expected);
});
