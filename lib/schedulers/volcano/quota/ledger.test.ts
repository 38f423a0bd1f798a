import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { VolcanoWork } from '../types';
import { Ledger } from './ledger';

const SIZES = [{ gpu: 1 }, { gpu: 8 }, {}];
const QUEUES = ['a', 'b', 'c'];

it("keeps a subtree's sums equal to a recount, as work and the tree change", () => {
  const step = fc.record({
    job: fc.nat(4),
    queue: fc.constantFrom(...QUEUES),
    reserved: fc.constantFrom(...SIZES),
    members: fc.option(fc.subarray(QUEUES), { freq: 2 }),
  });
  const property = fc.property(fc.array(step, { maxLength: 40 }), (steps) => {
    const [ledger, jobs] = [new Ledger(), new Map<number, VolcanoWork>()];
    let tree = QUEUES;
    for (const { job, queue, reserved, members } of steps) {
      const holding = { reserved, unplaced: {} };
      const work = { queue, group: 'g', state: 'admitted', holding } as VolcanoWork;
      if (jobs.has(job)) ledger.count(jobs.get(job)!, -1);
      ledger.count(jobs.set(job, work).get(job)!, 1);
      tree = members ?? tree;
      const below = [...jobs.values()].filter((one) => tree.includes(one.queue));
      expect(ledger.below('root', [tree], () => tree).reserved.gpu ?? 0).toBe(
        below.reduce((sum, one) => sum + (one.holding!.reserved.gpu ?? 0), 0),
      );
    }
  });
  fc.assert(property, { seed: 7 });
});
