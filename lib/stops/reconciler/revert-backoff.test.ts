import { expect, it } from 'vitest';
import { isoTime } from '@/lib/model/common/clock';
import { actionRecord } from '@/test/support/records';
import { revertBackoffOf } from './revert-backoff';

const NOW = Date.parse('2027-01-05T18:00:00Z');
const MINUTE = 60_000;
const stops = [{ name: 'night', createdAt: '2027-01-05T12:00:00Z' }];

function drains(minutesAgo: number[], more = {}) {
  return minutesAgo.map((minutes) =>
    actionRecord(`drain-${minutes}`, {
      action: 'drain',
      stop: 'night',
      phase: 'done',
      after: { closed: false, stop: 'drain' },
      requestedAt: isoTime(NOW - minutes * MINUTE),
      ...more,
    }),
  );
}

it.each([
  ['one revert', drains([1]), undefined],
  ['two', drains([1, 2]), 14],
  ['two, long ago', drains([15, 16]), undefined],
  ['each further one', drains([1, 17, 18]), 29],
  ['failed tries', drains([1, 2], { phase: 'failed' }), undefined],
  ["another stop's", drains([1, 2], { stop: 'day' }), undefined],
  ['those of an earlier stop of the same name', drains([1, 400]), undefined],
])('pauses after %s', (_, records, minutes) => {
  const revertBackoff = revertBackoffOf('drain', records, stops, NOW);
  expect(revertBackoff && (revertBackoff.retryAt - NOW) / MINUTE).toBe(minutes);
});
