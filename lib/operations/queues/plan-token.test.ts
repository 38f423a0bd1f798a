import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type Effect, EFFECTS, HARMFUL_EFFECTS, OPEN } from '@/lib/model/vocabulary';
import { workRecord } from '@/test/support/records';
import { costOf, impactOf, mergeAffected } from '../impact';
import { checkPlan, encodePlan } from './plan-token';

function planDigest(effects: Effect[]) {
  return {
    subject: ['drain', 'uid'],
    own: OPEN,
    impact: impactOf(effects.map((effect, index) => ({ effect, work: workRecord(`w${index}`) }))),
  };
}

function codeOf(check: () => void) {
  try {
    return check();
  } catch (error) {
    return (error as { code: string }).code;
  }
}

it('voids a preview exactly when a harmful effect has grown', () => {
  const effects = fc.array(fc.constantFrom(...EFFECTS), { maxLength: 6 });
  const count = (all: Effect[], effect: Effect) => all.filter((one) => one === effect).length;
  const property = fc.property(effects, effects, (before, after) => {
    const grown = HARMFUL_EFFECTS.some((effect) => count(after, effect) > count(before, effect));
    expect(codeOf(() => checkPlan(encodePlan(planDigest(before)), planDigest(after)))).toBe(
      grown ? 'harmGrew' : undefined,
    );
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});

it.each([
  ['another queue', { subject: ['drain', 'other'] }, 'replaced'],
  ['another action', { subject: ['delete', 'uid'] }, 'replaced'],
  ['a queue that was held meanwhile', { own: { closed: false, stop: 'hold' as const } }, 'changed'],
  ['work that can no longer be counted', { impact: null }, 'harmGrew'],
])('does not carry over to %s', (_, change, code) => {
  expect(codeOf(() => checkPlan(encodePlan(planDigest([])), { ...planDigest([]), ...change }))).toBe(code);
});

it('refuses any text that is not a plan as bad input', () => {
  fc.assert(
    fc.property(fc.string(), (text) => codeOf(() => checkPlan(text, planDigest([]))) === 'badRequest'),
    { seed: 7 },
  );
});

it('counts work that two plans touch once, under the worse effect', async () => {
  const work = workRecord('w', {
    state: 'admitted',
    admittedAt: '2027-01-01T00:00:00Z',
    requests: { gpu: 8 },
    booked: [['a100', { gpu: 8 }]],
  });
  const affected = await mergeAffected([[{ work, effect: 'keepsRunning' }], [{ work, effect: 'evicted' }]]);
  expect(impactOf(affected)).toMatchObject({
    keepsRunning: { count: 0 },
    evicted: { count: 1, namespaces: { team: 1 }, requests: { gpu: 8 } },
  });
  expect(costOf(affected, Date.parse('2027-01-01T01:30:00Z'))).toEqual({
    freed: { gpu: 8 },
    runningHoursAtRisk: 1.5,
    destructive: true,
  });
});
