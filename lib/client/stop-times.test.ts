import { expect, it } from 'vitest';
import { readMove, readTimes, typedTimesOf, withStart } from './stop-times';
import { barsOf, rangeFor } from './timeline';

const now = Date.parse('2027-01-05T12:00:00Z');
const at = (hours: number) => new Date(now + hours * 3600_000).toISOString();
const stop = { name: 'night', phase: 'Scheduled', action: 'hold', reason: '', start: at(2) } as const;

it.each([
  [
    { start: '18:00', drainAt: '22:00', until: '06:00' },
    { start: at(6), drainAt: at(10), until: at(18) },
    {},
  ],
  [{ start: 'tomorrow 12:00', until: '2h' }, { start: at(24), until: at(26) }, {}],
  [{ start: '18:00', drainAt: '4h', until: '12h' }, { start: at(6), drainAt: at(10), until: at(18) }, {}],
  [{ start: 'now', until: ' 90m ' }, { until: at(1.5) }, {}],
  [{ start: 'today 9:00' }, {}, { start: 'That time has passed.' }],
  [
    { start: '18:00', until: 'today 13:00' },
    { start: at(6) },
    { until: 'It must be after the time before it.' },
  ],
  [{ until: '6' }, {}, { until: expect.stringContaining('ambiguous') }],
])('reads %j', (typed, instants, errors) =>
  expect(readTimes(typed, now, 'UTC')).toEqual({ instants, errors }),
);

it('draws a hold that turns into a drain, cut to the span', () => {
  const span = { from: now, to: Date.parse(at(8)) };
  expect(barsOf({ ...stop, drainAt: at(4) }, span)).toEqual([
    { action: 'hold', left: 25, width: 25, continues: false },
    { action: 'drain', left: 50, width: 50, continues: true },
  ]);
  expect(barsOf(stop, span)).toEqual([{ action: 'hold', left: 25, width: 75, continues: true }]);
  expect(barsOf({ ...stop, start: at(9) }, span)).toEqual([]);
});

it('picks the shortest range that shows all', () => {
  expect([20, 30, 2000].map((hours) => rangeFor([{ ...stop, until: at(hours) }], now))).toEqual([
    '1d',
    '7d',
    '30d',
  ]);
});

it('moves only the times that were edited, and takes away one that was emptied', () => {
  const planned = { ...stop, drainAt: at(4), until: at(6) };
  const moveOf = (typed: object, time = now) =>
    readMove(planned, { ...typedTimesOf(planned), ...typed }, time).move;
  expect(moveOf({})).toBeUndefined();
  expect(moveOf({ until: '8h' })).toEqual({ until: at(10), clear: [] });
  const later = withStart(planned, { ...typedTimesOf(planned), start: '26h' }, ['until'], now);
  expect(moveOf(later)).toBeUndefined();
  expect(moveOf({ ...later, until: '9h' })).toEqual({
    start: at(26),
    drainAt: at(28),
    until: at(35),
    clear: [],
  });
  expect(moveOf({ start: '' })).toBeUndefined();
  expect(moveOf({ drainAt: '' })).toEqual({ clear: ['drainAt'] });
  expect(moveOf({ until: at(3) })).toBeUndefined();
  expect(moveOf({ until: '2h' }, Date.parse(at(5)))).toEqual({ until: at(7), clear: [] });
});
