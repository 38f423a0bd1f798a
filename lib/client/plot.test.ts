import fc from 'fast-check';
import { expect, it } from 'vitest';
import { roundTop, stepPaths } from './plot';

it('breaks the line at a gap, and draws zero on the floor', () => {
  expect(stepPaths([4, 2, null, 0], 4)).toEqual({
    line: 'M0 0h1V50h1M3 100h1',
    area: 'M0 100V0h1V50h1V100ZM3 100V100h1V100Z',
  });
});

it('ends the axis at or above the peak, with a whole number halfway', () => {
  const property = fc.property(fc.nat(1e6), (peak) => {
    const top = roundTop(peak);
    expect([top >= peak, top <= Math.max(2, 2 * peak), top % 2]).toEqual([true, true, 0]);
  });
  fc.assert(property, { seed: 2 });
});
