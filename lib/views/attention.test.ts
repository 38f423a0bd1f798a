import { expect, it } from 'vitest';
import { isoTime } from '@/lib/model/common/clock';
import { OPEN } from '@/lib/model/vocabulary';
import type { QueueStatus } from '@/lib/schedulers/scheduler';
import { findingsOn, LONG_HOLD_MS } from './attention';

const NOW = Date.parse('2027-01-05T12:00:00Z');
const LONG_AGO = isoTime(NOW - LONG_HOLD_MS - 1000);
const blocker = (code: string, stuck: boolean) => ({
  code,
  stuck,
  message: 'Stuck.',
  nextStep: 'Mend it.',
  count: 1,
  objects: [],
});

it.each<[string, Partial<QueueStatus>, number | undefined, string[]]>([
  ['an inactive queue', { state: 'inactive' }, 0, ['queueInactive: Inactive']],
  ['one that only follows an inactive parent', { state: 'inactive', inheritedFrom: 'clusterqueue:a' }, 3, []],
  ['a close that is under way', { state: 'closing', blockers: [blocker('backlog', false)] }, 3, []],
  [
    'a stalled close',
    { state: 'closing', blockers: [blocker('backlogFrozen', true)] },
    3,
    ['stalled: Close stalled'],
  ],
  [
    'a stalled delete',
    { state: 'deleting', blockers: [blocker('finalizer', true)] },
    0,
    ['stalled: Delete stalled'],
  ],
  [
    'finished work in the way',
    { state: 'closing', blockers: [blocker('finishedGroups', true)] },
    0,
    ['finishedWorkHolds: Close stalled'],
  ],
  ['a fresh hold', { state: 'held', since: isoTime(NOW - LONG_HOLD_MS) }, 9, []],
  ['a long hold that nobody waits for', { state: 'held', since: LONG_AGO }, 0, []],
  ['a long hold whose work is unknown', { state: 'held', since: LONG_AGO }, undefined, []],
  ['a long hold with work piling up', { state: 'held', since: LONG_AGO }, 9, ['heldLong: Long held']],
  ['a long drain with work piling up', { state: 'drained', since: LONG_AGO }, 9, ['heldLong: Long drained']],
  ['a long hold of the parent', { state: 'held', since: LONG_AGO, inheritedFrom: 'clusterqueue:a' }, 9, []],
  ['a warning', { warnings: [{ code: 'stateLocked', message: 'Locked.' }] }, 0, ['queueWarning: Warning']],
  [
    'a warning that is a blocker too',
    {
      state: 'closing',
      blockers: [blocker('stateLocked', true)],
      warnings: [{ code: 'stateLocked', message: 'Locked.' }],
    },
    0,
    ['stalled: Close stalled'],
  ],
])('%s', (_, queueStatus, pending, expected) => {
  const findings = findingsOn(
    { state: 'open', own: OPEN, blockers: [], warnings: [], ...queueStatus },
    pending,
    NOW,
  );
  expect(findings.map(({ code, title }) => `${code}: ${title}`)).toEqual(expected);
});
