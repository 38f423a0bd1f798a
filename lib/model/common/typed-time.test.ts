import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatInstant, parseDuration, parseTime } from './typed-time';

const HOUR = 3600_000;
const now = Date.parse('2027-01-04T19:30:00+01:00');
const berlin = { now, zone: 'Europe/Berlin' };
const zones = fc.constantFrom(
  'UTC',
  'Europe/Berlin',
  'America/St_Johns',
  'Asia/Kathmandu',
  'Australia/Lord_Howe',
);
const seconds = fc.integer({ min: 1_700_000_000, max: 2_100_000_000 }).map((value) => value * 1000);
const seeded = { seed: 8, numRuns: 200 };

describe('parseDuration', () => {
  it.each([
    ['2h', 2],
    ['90m', 1.5],
    ['1d', 24],
    [' 1h30m ', 1.5],
    ['1 day, 2 Hours', 26],
    ['1.5H', 1.5],
    ['1w', 168],
    ['0s', 0],
  ])('reads %j', (text, hours) => expect(parseDuration(text)).toEqual({ ms: hours * HOUR }));

  it.each([
    ['90', /ambiguous: it has no unit/],
    ['1:30', /ambiguous: it may be hours/],
    ['1M', /minutes or months/],
    ['2 months', /differ in length/],
    ['-2h', /not a duration/],
    ['1h30', /not a duration/],
    ['', /not a duration/],
    ['99999d', /ten years/],
  ])('refuses %j', (text, why) => expect(parseDuration(text).error).toMatch(why));
});

describe('parseTime', () => {
  it.each([
    ['now', '2027-01-04T18:30:00Z'],
    ['2h', '2027-01-04T20:30:00Z'],
    ['Friday 9:00', '2027-01-08T08:00:00Z'],
    ['mon 20:00', '2027-01-04T19:00:00Z'],
    ['MONDAY at 9am', '2027-01-11T08:00:00Z'],
    ['in 90 min', '2027-01-04T20:00:00Z'],
    ['22:00', '2027-01-04T21:00:00Z'],
    ['18:00', '2027-01-05T17:00:00Z'],
    ['19:30', '2027-01-05T18:30:00Z'],
    ['24:00', '2027-01-04T23:00:00Z'],
    ['19:00 UTC', '2027-01-04T19:00:00Z'],
    ['6am', '2027-01-05T05:00:00Z'],
    ['12:15 PM', '2027-01-05T11:15:00Z'],
    ['Tomorrow at 22:00', '2027-01-05T21:00:00Z'],
    ['today 9:00', '2027-01-04T08:00:00Z'],
    ['2027-01-05 18:00', '2027-01-05T17:00:00Z'],
    ['2027-07-05T18:00', '2027-07-05T16:00:00Z'],
    ['2027-01-05T18:00:00Z', '2027-01-05T18:00:00Z'],
    ['2027-01-05t18:00:00.25-05:30', '2027-01-05T23:30:00.250Z'],
    ['2027-01-05 18:00 +0200', '2027-01-05T16:00:00Z'],
  ])('reads %j', (text, instant) => expect(parseTime(text, berlin)).toEqual({ ms: Date.parse(instant) }));

  it.each([
    ['18', /ambiguous: it has no unit/],
    ['01/05/2027 18:00', /the day or the month may come first/],
    ['5.1.2027 18:00', /the day or the month may come first/],
    ['2027-01-05', /names a whole day/],
    ['tomorrow', /names a whole day/],
    ['18:00 CST', /share abbreviations/],
    ['2027-10-31 02:30', /twice. Type 2027-10-31 02:30:00 \+02:00 or 2027-10-31 02:30:00 \+01:00/],
    ['2027-03-28 02:30', /the clocks skip it/],
    ['2027-02-30 18:00', /not in the calendar/],
    ['25:00', /not a time/],
    ['13pm', /not a time/],
    ['18:00 +99:00', /not a time/],
    ['soon', /not a time/],
  ])('refuses %j', (text, why) => expect(parseTime(text, berlin).error).toMatch(why));

  it("counts a window's end from its start", () => {
    const from = Date.parse('2027-01-09T22:00:00+01:00');
    expect(parseTime('06:00', { ...berlin, from }).ms).toBe(from + 8 * HOUR);
    expect(parseTime('2h', { ...berlin, from }).ms).toBe(from + 2 * HOUR);
  });

  it('reads back what it echoes, in any other zone', () => {
    const property = fc.property(seconds, zones, zones, (ms, written, zone) => {
      expect(parseTime(formatInstant(ms, written), { now, zone })).toEqual({ ms });
      expect(parseTime(new Date(ms).toISOString(), { now, zone })).toEqual({ ms });
    });
    fc.assert(property, seeded);
  });

  it('takes a time of day for the next moment at which the clocks show it', () => {
    const property = fc.property(seconds, zones, fc.nat(24 * 60 - 1), (start, zone, minute) => {
      const text = new Date(minute * 60_000).toISOString().slice(11, 16);
      const { ms, error } = parseTime(text, { now: start, zone });
      if (ms === undefined) return void expect(error).toMatch(/the clocks/);
      expect(formatInstant(ms, zone)).toContain(` ${text}:00 `);
      expect(ms).toBeGreaterThan(start);
      expect(ms).toBeLessThanOrEqual(start + 25 * HOUR);
    });
    fc.assert(property, seeded);
  });

  it('gives any text a valid instant or a reason', () => {
    const piece = fc.constantFrom(
      '2027',
      '-',
      '01',
      ':',
      '9',
      ' ',
      'h',
      'T',
      'Z',
      '+',
      '.',
      'pm',
      '99999999',
    );
    const property = fc.property(fc.oneof(fc.string(), fc.string({ unit: piece })), (text) => {
      const { ms, error } = parseTime(text, berlin);
      expect(error ?? formatInstant(ms)).toMatch(/\S/);
    });
    fc.assert(property, { ...seeded, numRuns: 1000 });
  });
});
