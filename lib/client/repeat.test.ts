import fc from 'fast-check';
import { expect, it } from 'vitest';
import { faultOfRepeat } from '@/lib/model/stops/repeat';
import { type Days, parseDays, pickedOf, readRepeat } from './repeat';

const parse = (text: string) => parseDays(text, () => '2027-01-05');
const NIGHT = { start: '18:00', drainAt: '22:00', until: '06:00' };

it.each([
  ['day', '0 18 * * *'],
  ['Weekday', '0 18 * * MON-FRI'],
  ['weekend', '0 18 * * SAT,SUN'],
  ['every Thurs, and Mondays', '0 18 * * MON,THU'],
  ['fri to mon', '0 18 * * MON,FRI,SAT,SUN'],
  ['2nd  tue of the month', '0 18 * * 2#2'],
  ['last friday', '0 18 * * 5L'],
  ['15th', '0 18 15 * *'],
  ['last day of the month', '0 18 L * *'],
])('reads "%s" as %s', (text, schedule) =>
  expect(readRepeat(parse(text) as Days, NIGHT).repeat).toEqual({
    schedule,
    drainAfter: '4h',
    duration: '12h',
  }),
);

it('tells the two meanings of "every second Tuesday" apart', () => {
  expect(parse('second Tuesday')).toEqual({
    error: expect.stringMatching(/ambiguous.*"second tuesday of the month", or "other tuesday"/),
  });
  expect(parse('other Tuesday')).toEqual({
    by: 'week',
    weekdays: [2],
    weeks: { every: 2, from: '2027-01-05' },
  });
});

it.each(['', 't', '2', 'month', '32nd', 'fifth monday', 'other day', 'mon,'])('refuses "%s"', (text) =>
  expect(parse(text)).toEqual({ error: expect.stringContaining('is not a repeat') }),
);

it.each([
  [{ start: '6PM', drainAt: '', until: '6 pm' }, { repeat: { duration: '24h' } }],
  [{ start: '18:00', drainAt: '30h', until: '06:00' }, { repeat: { drainAfter: '30h', duration: '36h' } }],
  [
    { start: '18:00', drainAt: '22:00', until: '2h' },
    { errors: { until: expect.stringContaining('after') } },
  ],
  [
    { start: '18', drainAt: '', until: '6' },
    { errors: { start: expect.any(String), until: expect.stringContaining('no unit') } },
  ],
])('reads the times %j', (typed, read) => expect(readRepeat({ by: 'day' }, typed)).toMatchObject(read));

it('shows a saved repeat as it was picked', () => {
  const weekdays = fc.subarray([1, 2, 3, 4, 5, 6, 0], { minLength: 1 });
  const days = fc.oneof<fc.Arbitrary<Days>[]>(
    fc.constant({ by: 'day' }),
    fc.record({
      by: fc.constant('week'),
      weekdays,
      weeks: fc.constantFrom(undefined, { every: 3, from: '2027-01-05' }),
    }),
    fc.record({
      by: fc.constant('monthWeekday'),
      ordinal: fc.constantFrom('first', 'fourth', 'last'),
      weekday: fc.nat(6),
    }),
    fc.record({ by: fc.constant('monthDate'), date: fc.constantFrom(1, 31, 'last') }),
  );
  const clock = fc.nat(1439).map((minutes) => new Date(minutes * 60_000).toISOString().slice(11, 16));
  fc.assert(
    fc.property(days, clock, clock, (picked, start, until) => {
      const typed = { start, drainAt: '', until };
      const { repeat } = readRepeat(picked, typed);
      expect(faultOfRepeat({ ...repeat!, timeZone: 'UTC' }, Date.parse('2027-01-01'))).toBeUndefined();
      expect(pickedOf(repeat!)).toEqual({ days: picked, typed });
    }),
    { seed: 19 },
  );
});
