import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DAY_MS, HOUR_MS, isoTime, MINUTE_MS } from '../common/clock';
import { formatInstant } from '../common/typed-time';
import { faultOfRepeat, type Repeat, repeatInWords, someWindows } from './repeat';

const repeat = (schedule: string, more: Partial<Repeat> = {}): Repeat => ({
  schedule,
  timeZone: 'Europe/Berlin',
  duration: '6h',
  ...more,
});
const starts = (one: Repeat, after: string, most: number) =>
  someWindows(one, { after: Date.parse(after), most }).map(({ start }) =>
    formatInstant(start, one.timeZone).replace(':00 ', ' '),
  );

it.each([
  [repeat('0 18 * * TUE#2'), ['2027-01-12 18:00 +01:00', '2027-02-09 18:00 +01:00']],
  [repeat('0 18 * * 5L'), ['2027-01-29 18:00 +01:00', '2027-02-26 18:00 +01:00']],
  [repeat('0 0 31 * *'), ['2027-01-31 00:00 +01:00', '2027-03-31 00:00 +02:00']],
  [repeat('0 0 29 2 *'), ['2028-02-29 00:00 +01:00', '2032-02-29 00:00 +01:00']],
  [repeat('@weekly', { timeZone: 'Asia/Kolkata' }), ['2027-01-03 00:00 +05:30', '2027-01-10 00:00 +05:30']],
  [
    repeat('0 0 * * tue', { weeks: { every: 2, from: '2027-03-23' } }),
    ['2027-03-23 00:00 +01:00', '2027-04-06 00:00 +02:00'],
  ],
])('starts %j', (one, expected) => expect(starts(one, '2027-01-01T12:00Z', 2)).toEqual(expected));

describe('daylight saving', () => {
  it('starts a window in the skipped hour that much later, once', () => {
    const expected = ['2027-03-28 03:30 +02:00', '2027-03-29 02:30 +02:00'];
    for (const after of ['2027-03-27T12:00Z', '2027-03-28T01:10Z'])
      expect(starts(repeat('30 2 * * *'), after, 2)).toEqual(expected);
    expect(starts(repeat('30 2,3 * * *'), '2027-03-27T12:00Z', 2)).toEqual(expected);
  });

  it('starts a window in the repeated hour the first time only', () => {
    const expected = ['2027-10-31 02:30 +02:00', '2027-11-01 02:30 +01:00'];
    expect(starts(repeat('30 2 * * *'), '2027-10-30T12:00Z', 2)).toEqual(expected);
    expect(starts(repeat('30 2 * * *'), '2027-10-31T01:10Z', 1)).toEqual(expected.slice(1));
  });

  it('counts a duration as time that passes', () => {
    const night = repeat('0 18 * * *', { duration: '12h', drainAfter: '4h' });
    const [window] = someWindows(night, { after: Date.parse('2027-03-27T12:00Z'), most: 1 });
    expect([window!.drainAt!, window!.end].map((ms) => formatInstant(ms, night.timeZone))).toEqual([
      '2027-03-27 22:00:00 +01:00',
      '2027-03-28 07:00:00 +02:00',
    ]);
  });

  const changes = fc.constantFrom(
    ['Europe/Berlin', '2027-03-28T01:00Z'],
    ['Europe/Berlin', '2027-10-31T01:00Z'],
    ['America/New_York', '2027-11-07T06:00Z'],
    ['America/Santiago', '2027-09-05T04:00Z'],
    ['Australia/Lord_Howe', '2027-10-02T15:30Z'],
  );
  const some = (max: number) => fc.uniqueArray(fc.nat(max), { minLength: 1, maxLength: 3 });

  it('gives the same windows, in order, from whenever they are asked for', () => {
    fc.assert(
      fc.property(
        changes,
        some(59),
        some(4),
        fc.integer({ min: -180, max: 180 }),
        ([timeZone, at], minutes, hours, offset) => {
          const one = repeat(`${minutes.join()} ${hours.join()} * * *`, { timeZone });
          const change = Date.parse(at);
          const from = (after: number) =>
            someWindows(one, { after, before: change + DAY_MS, most: 99 }).map(({ start }) => start);
          const [all, after] = [from(change - DAY_MS), change + offset * MINUTE_MS];
          expect(all).toEqual([...new Set(all)].sort());
          expect(from(after)).toEqual(all.filter((start) => start > after));
        },
      ),
      { seed: 19 },
    );
  });

  it('gives a daily schedule one window on each day', () => {
    fc.assert(
      fc.property(changes, fc.nat(59), fc.nat(4), ([timeZone, at], minute, hour) => {
        const after = isoTime(Date.parse(at) - 60 * HOUR_MS);
        const days = starts(repeat(`${minute} ${hour} * * *`, { timeZone }), after, 5).map((start) =>
          Date.parse(start.slice(0, 10)),
        );
        expect(days).toEqual(days.map((_, index) => days[0]! + index * DAY_MS));
      }),
      { seed: 19 },
    );
  });
});

it.each([
  [repeat('0 18 * *'), /^schedule: .* needs five fields/],
  [repeat('0 0 18 * * *'), /needs five fields/],
  [repeat('@reboot'), /needs five fields/],
  [repeat('61 18 * * *'), /is not valid cron: .*59/],
  [repeat('0 18 * * blue'), /is not valid cron/],
  [repeat('0 0 30 2 *'), /never comes/],
  [repeat('0 0 31 2,4 *'), /never comes/],
  [repeat('H 18 * * THU'), /at random/],
  [repeat('TZ=UTC 0 18 * * *'), /Give it in timeZone/],
  [repeat('@daily', { timeZone: 'Europe/Berlim' }), /^timeZone:/],
  [repeat('@daily', { timeZone: 'BST' }), /^timeZone:/],
  [repeat('@daily', { duration: '745h' }), /^duration:/],
  [repeat('@daily', { drainAfter: '6h' }), /^drainAfter:/],
])('refuses %j', (one, why) => expect(faultOfRepeat(one, Date.parse('2027-01-01'))).toMatch(why));

it.each([
  [repeat('0 18 * * THU'), 'At 18:00, every Thursday'],
  [repeat('0 6 * * *'), 'At 06:00, every day'],
  [repeat('0 18 * * 2#2'), 'At 18:00, on the second Tuesday of the month'],
  [
    repeat('0 18 * * 2', { weeks: { every: 2, from: '2027-01-05' } }),
    'At 18:00, on Tuesday, every other week from 2027-01-05',
  ],
])('says %j in words', (one, words) =>
  expect([faultOfRepeat(one, 0), repeatInWords(one)]).toEqual([undefined, words]),
);
