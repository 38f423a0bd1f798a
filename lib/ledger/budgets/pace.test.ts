import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DAY_MS, HOUR_MS, isoTime } from '@/lib/model/common/clock';
import { judge, monthOf } from './pace';

const APRIL = monthOf(Date.parse('2027-04-10T00:00Z'), 'UTC');
const day = (days: number) => APRIL.from + days * DAY_MS;
const spent = (used: number) => ({ used, usedInGaps: 0, gaps: [] });

it("takes the month from the zone's calendar, across daylight saving and the new year", () => {
  const march = monthOf(Date.parse('2027-02-28T23:30Z'), 'Europe/Oslo');
  expect([march.name, isoTime(march.from), march.to - march.from]).toEqual([
    '2027-03',
    '2027-02-28T23:00:00.000Z',
    31 * DAY_MS - HOUR_MS,
  ]);
  const december = monthOf(Date.parse('2027-01-01T03:00Z'), 'America/New_York');
  expect([december.name, isoTime(december.to)]).toEqual(['2026-12', '2027-01-01T05:00:00.000Z']);
});

it.each([
  [300, { status: 'ok', used: 100, projected: 300 }],
  [250, { status: 'atRisk', used: 100, projected: 300, passesAt: isoTime(day(25)) }],
  [99, { status: 'passed', used: 100, projected: 300 }],
])('judges 100 in ten days against %i', (amount, verdict) => {
  expect(judge(amount, spent(100), APRIL, day(10))).toEqual(verdict);
});

it('has no pace within the first recorded day, but can be passed', () => {
  expect(judge(100, spent(50), APRIL, day(0.9))).toEqual({ status: 'unknown', used: 50, projected: null });
  expect(judge(10, spent(50), APRIL, day(0.9)).status).toBe('passed');
});

it('finds a steady pace whatever was lost in a gap', () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(
      fc.integer({ min: 0, max: 20 }),
      fc.integer({ min: 1, max: 9 }),
      share,
      (lost, seen, recovered) => {
        const usedInGaps = 10 * lost * recovered;
        const gaps = [{ from: isoTime(day(0)), to: isoTime(day(lost)) }];
        const { projected } = judge(
          1,
          { used: usedInGaps + 10 * seen, usedInGaps, gaps },
          APRIL,
          day(lost + seen),
        );
        expect(projected).toBeCloseTo(usedInGaps + 10 * (30 - lost));
      },
    ),
    { seed: 16 },
  );
});
