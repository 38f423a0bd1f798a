import { expect, it } from 'vitest';
import { actionStatus, type Evidence } from './action-status';

const asked: Evidence = { action: 'hold', outcome: 'accepted', record: undefined, queue: { state: 'open' } };
const done = { phase: 'done' } as const;

it.each<[string, Partial<Evidence>, string]>([
  ['a request that is only accepted', {}, 'working'],
  ['one that its record has seen through', { record: done }, 'done'],
  ['a failure after the answer', { record: { phase: 'failed' } }, 'failed'],
  ['a server that died halfway', { record: { phase: 'interrupted' } }, 'failed'],
  ['an answer that does not know, before any record', { outcome: 'unknown' }, 'unknown'],
  ['a later write without an answer', { record: { phase: 'running', code: 'outcomeUnknown' } }, 'unknown'],
  ['an unknown outcome that its record has settled', { outcome: 'unknown', record: done }, 'done'],
  ['the loser of a race', { record: { phase: 'failed', code: 'changed' } }, 'overtaken'],
  [
    'a repeated drain that was lifted',
    { action: 'drain', record: { ...done, before: { closed: false, stop: 'drain' } } },
    'overtaken',
  ],
  ['a queue deleted meanwhile', { queue: undefined }, 'overtaken'],
  [
    'a drain whose pods still run',
    { action: 'drain', record: done, queue: { state: 'draining' } },
    'working',
  ],
  ['a drain that has ended', { action: 'drain', queue: { state: 'drained' } }, 'done'],
  [
    'a drain that was lifted',
    { action: 'drain', record: { ...done, endedAt: '2027-01-01T00:00:00Z' } },
    'overtaken',
  ],
  [
    'a delete held by a finalizer',
    { action: 'delete', record: done, queue: { state: 'deleting' } },
    'working',
  ],
  ['a delete that the watch has seen', { action: 'delete', queue: undefined }, 'done'],
])('judges %s', (_, evidence, status) => {
  expect(actionStatus({ ...asked, ...evidence })).toBe(status);
});
