import fc from 'fast-check';
import { expect, it } from 'vitest';
import { addAmounts, parseAmounts, parseQuantity } from './quantity';

const SEEDED = { seed: 1, numRuns: 500 };

it.each([
  ['500m', 0.5],
  ['100m', 0.1],
  ['2', 2],
  [2, 2],
  ['+1.5', 1.5],
  ['.5', 0.5],
  ['5.', 5],
  ['-1k', -1000],
  ['4Gi', 4 * 1024 ** 3],
  ['1.5Ti', 1.5 * 1024 ** 4],
  ['1e3', 1000],
  ['12E-1', 1.2],
  ['1E', 1e18],
  ['1Ei', 1024 ** 6],
  ['250u', 0.00025],
  ['1n', 1e-9],
])('reads %j as %d', (text, amount) => {
  expect(parseQuantity(text)).toBe(amount);
});

it.each([
  '',
  'Gi',
  '1 Gi',
  '1K',
  '1ki',
  '1GB',
  '1e',
  '1e999',
  '0x10',
  '1,5',
  null,
  undefined,
  NaN,
  {},
  ['1'],
])('finds no quantity in %j', (value) => {
  expect(parseQuantity(value)).toBeUndefined();
});

it('scales any number by any suffix', () => {
  const decimal = Object.entries({
    n: 1e-9,
    u: 1e-6,
    m: 1e-3,
    '': 1,
    k: 1e3,
    M: 1e6,
    G: 1e9,
    T: 1e12,
    P: 1e15,
    E: 1e18,
    e2: 100,
    'E-2': 0.01,
    'e+3': 1000,
  });
  const binary = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'].map(
    (suffix, index) => [suffix, 2 ** (10 * (index + 1))] as const,
  );
  const property = fc.property(
    fc.integer({ min: 1, max: 1e9 }),
    fc.nat(999),
    fc.constantFrom(...decimal, ...binary),
    (whole, part, [suffix, factor]) => {
      const digits = `${whole}.${part}`;
      expect(parseQuantity(digits + suffix)! / (Number(digits) * factor)).toBeCloseTo(1, 12);
    },
  );
  fc.assert(property, SEEDED);
});

it('gives a finite number or nothing for any text', () => {
  const text = fc.string({ unit: fc.constantFrom(...'0123456789.+-eEimkKMGTP ') });
  fc.assert(
    fc.property(text, (value) => Number.isFinite(parseQuantity(value) ?? 0)),
    SEEDED,
  );
});

it('keeps the readable part of a resource list', () => {
  expect(parseAmounts({ cpu: '1500m', memory: 'lots', 'nvidia.com/gpu': 2 })).toEqual({
    cpu: 1.5,
    'nvidia.com/gpu': 2,
  });
});

it('comes back to exactly zero when all that was added is taken away', () => {
  const property = fc.property(fc.array(fc.nat(64_000), { minLength: 1 }), (millicores) => {
    const total = {};
    for (const amount of millicores) addAmounts(total, { cpu: amount / 1000 });
    for (const amount of millicores) addAmounts(total, { cpu: amount / 1000 }, -1);
    expect(total).toEqual({ cpu: 0 });
  });
  fc.assert(property, SEEDED);
});
