import fc from 'fast-check';
import { expect, it } from 'vitest';
import { asQuantity } from '../common/quantity';
import { formatFigure } from '../common/words';
import { readAmount } from './typed-amount';

const GPU = 'nvidia.com/gpu';

it.each([
  [GPU, '64', 64],
  [GPU, ' 16 GPUs ', 16],
  [GPU, '１６', 16],
  [GPU, '0', 0],
  ['cpu', '500m', 0.5],
  ['cpu', '2.5 cores', 2.5],
  ['cpu', '1 024', 1024],
  ['cpu', '2k', 2000],
  ['memory', '1.5Ti', 1.5 * 2 ** 40],
  ['memory', '2 TiB', 2 * 2 ** 40],
  ['memory', '2\u00a0tib', 2 * 2 ** 40],
  ['memory', '512gi', 2 ** 39],
  ['memory', '4 GB', 4e9],
  ['memory', '64M', 64e6],
  ['memory', '2,000,000', 2e6],
  ['memory', '0', 0],
  ['volcano.sh/vgpu-memory', '8000', 8000],
])('reads %s %j', (resource, typed, amount) => {
  expect(readAmount(resource, typed)).toEqual({ amount });
});

it.each([
  [GPU, '1,5', 'Type 1.5 or 15'],
  ['memory', '1,024Gi', 'Type 1.024Gi or 1024Gi'],
  ['memory', '64m', 'Did you mean 64Mi?'],
  ['memory', '64', 'means 64 bytes'],
  ['cpu', '500M', 'Did you mean 500m?'],
  ['cpu', '8Gi', 'not counted in bytes'],
  ['cpu', '0.0001', 'finer than 1m'],
  [GPU, '500m', 'counted whole'],
  [GPU, 1.5, 'counted whole'],
  [GPU, '-4', 'negative'],
  [GPU, -4, 'negative'],
  [GPU, '+32', 'Type the new total'],
  [GPU, '', 'not an amount'],
  [GPU, 'lots', 'not an amount'],
  [GPU, '1e30', 'too large'],
  ['memory', '16 GPUs', 'not an amount'],
])('refuses %s %j', (resource, typed, cause) => {
  expect(readAmount(resource, typed).error).toContain(cause);
});

it('reads back what it writes to a spec, and what it shows of a round size', () => {
  const cases = fc.oneof(
    fc.nat(1e7).map((millis) => ['cpu', millis / 1000] as const),
    fc.nat(1e5).map((count) => [GPU, count] as const),
    fc.nat(2 ** 24).map((mebibytes) => ['memory', mebibytes * 2 ** 20] as const),
  );
  fc.assert(
    fc.property(cases, ([resource, amount]) => readAmount(resource, asQuantity(amount)).amount === amount),
    { seed: 18 },
  );
  fc.assert(
    fc.property(
      fc.nat(999),
      (count) => readAmount('memory', formatFigure('memory', count * 2 ** 30)).amount === count * 2 ** 30,
    ),
    { seed: 18 },
  );
});
