import { expect, it } from 'vitest';
import { actionRecord } from '@/test/support/records';
import { prunable } from './records';

const NOW = Date.parse('2027-06-01T00:00:00Z');
const daysAgo = (days: number) => new Date(NOW - days * 24 * 3600_000).toISOString();
const HELD = { closed: false, stop: 'hold' } as const;
const names = (...records: Parameters<typeof prunable>[0]) =>
  prunable(records, NOW, { days: 90, perQueue: 2, inAll: 3 }).map(({ name }) => name);

it('prunes by age, but not while a stop lasts or Open has something to put back', () => {
  const old = { requestedAt: daysAgo(91) };
  expect(names(actionRecord('old', old), actionRecord('recent', { requestedAt: daysAgo(89) }))).toEqual([
    'old',
  ]);
  expect(
    names(
      actionRecord('standing', { ...old, after: HELD }),
      actionRecord('owed', { ...old, stoppedWork: ['job'] }),
    ),
  ).toEqual([]);
  expect(
    names(
      actionRecord('ended', { ...old, after: HELD, endedAt: daysAgo(91) }),
      actionRecord('just ended', { ...old, after: HELD, endedAt: daysAgo(1) }),
    ),
  ).toEqual(['ended']);
});

it('prunes the oldest past the count per queue and in all', () => {
  const aged = (days: number, queueUid: string) =>
    actionRecord(`${queueUid}${days}`, { requestedAt: daysAgo(days), queueUid });
  expect(names(aged(3, 'a'), aged(1, 'a'), aged(2, 'a'))).toEqual(['a3']);
  expect(names(aged(4, 'a'), aged(3, 'b'), aged(2, 'c'), aged(1, 'd'))).toEqual(['a4']);
});
