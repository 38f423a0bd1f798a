import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Milestone } from '@/lib/model/workloads/workload-detail';
import { inOrder } from './timeline';

type Kind = Milestone['kind'];

const at = (second: number) => new Date(Date.UTC(2030, 0, 1) + second * 1000).toISOString();
const RUN: Kind[] = ['reserved', 'admitted', 'running'];

/** Up to some step of several rounds, with the seconds between steps. No second holds more than one round. */
const lives = fc
  .tuple(
    fc.array(fc.constantFrom<Kind>('evicted', 'suspended'), { maxLength: 3 }),
    fc.nat(),
    fc.array(fc.boolean(), { minLength: 19 }),
  )
  .map(([ends, cut, ties]) => {
    const kinds = [...ends.flatMap((end): Kind[] => [...RUN, end, 'requeued']), ...RUN, 'finished' as const];
    let [second, tied] = [0, 0];
    return kinds.slice(0, 1 + (cut % kinds.length)).map((kind, index): Milestone => {
      tied = ties[index] && tied < 4 ? tied + 1 : 0;
      if (tied === 0) second++;
      return { kind, at: at(second) };
    });
  });

it('finds the true order, however times tie and whatever order the steps come in', () => {
  const shuffled = lives.chain((life) =>
    fc.tuple(fc.constant(life), fc.shuffledSubarray(life, { minLength: life.length })),
  );
  fc.assert(
    fc.property(shuffled, ([life, given]) => {
      expect(inOrder(given, life.at(-1)!.kind)).toEqual(life);
    }),
    { seed: 15, numRuns: 500 },
  );
});

it('starts with the submission and what has no time, and ignores fractions of a second', () => {
  const given: Milestone[] = [
    { kind: 'submitted', at: at(1) },
    { kind: 'admitted', at: at(0) },
    { kind: 'evicted' },
    { kind: 'reserved', at: at(0.7) },
  ];
  expect(inOrder(given, 'admitted').map(({ kind }) => kind)).toEqual([
    'submitted',
    'evicted',
    'reserved',
    'admitted',
  ]);
});
