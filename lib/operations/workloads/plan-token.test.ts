import { expect, it } from 'vitest';
import type { WorkRecord } from '@/lib/model/records';
import type { WorkAction } from '@/lib/model/vocabulary';
import { workRecord } from '@/test/support/records';
import { addMark, decodeWorkPlan, encodeWorkPlan, findMark, hasStartedSince } from './plan-token';

/** What the plan of a preview of `before` says of the same workload `now`. */
function judge(action: WorkAction, before: Partial<WorkRecord>, now: Partial<WorkRecord>) {
  const marks = { idle: new Set<string>(), holding: new Set<string>() };
  addMark(marks, workRecord('replica', before), action);
  const work = workRecord('replica', now);
  const previewed = findMark(decodeWorkPlan(encodeWorkPlan(action, marks), action), work, action);
  return previewed && hasStartedSince(previewed, work) ? 'started' : previewed;
}

it.each([
  ['pending', 'pending', 'idle'],
  ['pending', 'reserved', 'started'],
  ['reserved', 'reserved', 'reserved'],
  ['reserved', 'pending', 'reserved'],
  ['reserved', 'admitted', 'started'],
  ['admitted', 'admitted', 'holding'],
] as const)(
  'takes work that was %s in the preview of a suspend, and is %s, for %s',
  (before, now, expected) => {
    expect(judge('suspend', { state: before }, { state: now })).toBe(expected);
  },
);

it('does not let the cancel of a Pod reach the Deployment that it turns out to belong to', () => {
  const ofJob = (uid: string) =>
    ({
      state: 'admitted',
      topOwner: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web', uid },
    }) as const;
  expect(judge('cancel', { state: 'admitted' }, ofJob('web'))).toBe('ofOtherJob');
  expect(judge('cancel', ofJob('web'), ofJob('web'))).toBe('holding');
  expect(judge('cancel', ofJob('web'), ofJob('another'))).toBeUndefined();
});
