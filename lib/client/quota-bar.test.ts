import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Quota } from '@/lib/model/queues/queue';
import { layOutBar } from './quota-bar';

const EMPTY: Quota = {
  resource: 'cpu',
  used: 0,
  reserved: 0,
  nominal: null,
  limit: null,
  borrowed: null,
  lendable: null,
  waiting: 0,
};

it.each([
  [
    'half full',
    { used: 4, reserved: 1, nominal: 10, limit: 10 },
    { used: 0.25, reserved: 0.0625, beyond: 0, share: 0.625, limit: 0.625 },
  ],
  [
    'past 100%',
    { used: 12, nominal: 10, waiting: 99 },
    { used: 0.625, beyond: 0.125, waiting: 0.25, limit: undefined },
  ],
  ['far past 100%', { used: 40, nominal: 10 }, { used: 0.25, beyond: 0.75, share: 0.25 }],
  ['unlimited', { used: 5 }, { used: 0.625, beyond: 0, share: undefined, limit: undefined }],
  ['zero', { nominal: 0, limit: 0 }, { used: 0, share: 0, limit: 0 }],
  ['zero, and borrowing', { used: 5, nominal: 0 }, { used: 0, beyond: 0.625, share: 0 }],
])('%s', (_, quota, layout) => {
  expect(layOutBar({ ...EMPTY, ...quota })).toMatchObject(layout);
});

it('draws nothing for an unknown use', () => {
  expect(layOutBar({ ...EMPTY, used: null, nominal: 8 })).toBeUndefined();
});

it('always fits its width', () => {
  const amount = fc.oneof(fc.nat(3), fc.double({ min: 0.001, max: 1e18, noNaN: true }));
  const figures = fc.record({
    used: amount,
    reserved: fc.option(amount),
    nominal: fc.option(amount),
    limit: fc.option(amount),
    waiting: fc.option(amount),
  });
  const property = fc.property(figures, (quota) => {
    const { used, reserved, beyond, waiting } = layOutBar({ ...EMPTY, ...quota })!;
    expect(Math.min(used, reserved, beyond, waiting)).toBeGreaterThanOrEqual(0);
    expect(used + reserved + beyond + waiting).toBeLessThanOrEqual(1 + 1e-9);
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});
