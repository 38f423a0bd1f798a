import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DAY_MS, HOUR_MS, isoTime } from '@/lib/model/common/clock';
import { parsePastTime } from '@/lib/model/common/typed-time';
import { datesOf, dayOf, isUnrecorded, periodBefore, type Preset, presetPeriod } from './period';

const OSLO = 'Europe/Oslo';
const NOW = Date.parse('2027-03-31T10:00:00+02:00');

function resolved(from: string, to: string = 'now', zone: string = OSLO, now: number = NOW) {
  const read = (text: string) => isoTime(parsePastTime(text, { now, zone }).ms!);
  return { from: read(from), to: read(to), timeZone: zone };
}

describe('a preset', () => {
  it.each<[Preset, object]>([
    ['today', { from: '2027-01-01' }],
    ['7d', { from: '2026-12-26' }],
    ['month', { from: '2027-01-01' }],
    ['last-month', { from: '2026-12-01', to: '2027-01-01' }],
  ])("%s goes by the reader's date, while UTC is still in the old year", (preset, expected) => {
    expect(presetPeriod(preset, Date.parse('2026-12-31T23:30:00Z'), OSLO)).toEqual(expected);
  });
});

describe('the period before', () => {
  it.each([
    ['a month is the month before', ['2027-02', '2027-03'], false, ['2027-01', '2027-02']],
    ['a quarter is the quarter before', ['2026-10', '2027-01'], false, ['2026-07', '2026-10']],
    ['this month so far ends with a shorter month', ['2027-03'], true, ['2027-02', '2027-03']],
    ['a day of 23 hours is a whole day', ['2027-03-28', '2027-03-29'], false, ['2027-03-27', '2027-03-28']],
    ['7 days end at the same time of day', ['2027-03-25'], false, ['2027-03-18', '2027-03-24 10:00']],
    ['today is yesterday until now', ['today'], false, ['2027-03-30', '2027-03-30 10:00']],
    ['hours are as many hours', ['6h'], false, ['12h', '6h']],
  ])('%s', (_, [from, to], byMonth, [since, until]) => {
    expect(periodBefore(resolved(from!, to), NOW, byMonth)).toEqual(resolved(since!, until));
  });

  it('takes as much of the last month as has passed of this one', () => {
    const now = Date.parse('2027-03-10T12:00:00+01:00');
    const expected = resolved('2027-02', '2027-02-10 12:00');
    expect(periodBefore(resolved('2027-03', 'now', OSLO, now), now, true)).toEqual(expected);
    expect(periodBefore(resolved('2027-03', '2027-04'), now, false)).toEqual(expected);
  });
});

const periods = fc
  .record({
    hour: fc.integer({ min: 0, max: 24 * 400 }),
    hours: fc.integer({ min: 1, max: 24 * 60 }),
    timeZone: fc.constantFrom('UTC', OSLO, 'America/Santiago', 'Asia/Kathmandu', 'Australia/Lord_Howe'),
  })
  .map(({ hour, hours, timeZone }) => {
    const start = Date.UTC(2026, 0) + hour * HOUR_MS;
    return { from: isoTime(start), to: isoTime(start + hours * HOUR_MS), timeZone };
  });

it('never overlaps a period with the one before it', () => {
  fc.assert(
    fc.property(periods, fc.boolean(), (period, byMonth) => {
      const { from, to } = periodBefore(period, Date.parse(period.to), byMonth);
      expect(from < to && to <= period.from).toBe(true);
    }),
    { seed: 16 },
  );
});

it("splits a period into days that the API reads back as the period's parts", () => {
  fc.assert(
    fc.property(periods, (period) => {
      const days = datesOf(period, []).map((date) => dayOf(date, { ...period, gaps: [period] }));
      const parts = days.map(({ from, to }) => resolved(from, to, period.timeZone));
      expect([...parts.map(({ from }) => from), period.to]).toEqual([
        period.from,
        ...parts.map(({ to }) => to),
      ]);
      expect(days.every(isUnrecorded)).toBe(true);
    }),
    { seed: 16, numRuns: 30 },
  );
});

it('adds the days from before the ledger began, but not years of them', () => {
  expect(datesOf(resolved('2027-03-28'), ['2027-03-30', '2027-03-31'])).toHaveLength(4);
  expect(datesOf({ ...resolved('today'), from: isoTime(NOW - 9000 * DAY_MS) }, ['2027-03-31'])).toHaveLength(
    401,
  );
});
