import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ManualClock } from '@/test/support/manual-clock';
import { DENIAL_MS, Grants } from './grants';
import { holdsAmong } from './rbac-access';
import { covering, keyOf } from './reviews';

const listIn = (namespace: string) => ({ verb: 'list', group: 'batch', resource: 'jobs', namespace });

it('tells of progress at a new grant and at the last answer, and not at each denial', async () => {
  const answers = new Map<string | undefined, (allowed: boolean) => void>();
  const grants = new Grants(
    ({ namespace }) => new Promise((resolve) => answers.set(namespace, resolve)),
    new ManualClock(),
  );
  grants.sweep([...'abcdef'].map(listIn), DENIAL_MS);
  const told: string[] = [];
  let last = '';
  const listen = () => void grants.progress().then(() => told.push(last) < 2 && listen());
  listen();
  for (last of 'abcdef') {
    answers.get(last)!(last === 'c');
    await setImmediate();
  }
  expect(told).toEqual(['c', 'f']);
  expect(grants.held()).toEqual([listIn('c')]);
});

it('holds a right just when one that covers it was granted', () => {
  const optional = fc.constantFrom(undefined, 'a', 'b');
  const either = fc.constantFrom('a', 'b');
  const right = fc.record({
    verb: either,
    group: either,
    resource: either,
    namespace: optional,
    name: optional,
  });
  const property = fc.property(fc.array(right, { maxLength: 40, size: 'max' }), right, (held, asked) => {
    const expected = covering(asked).some((wider) => held.map(keyOf).includes(keyOf(wider)));
    expect(holdsAmong(held)(asked)).toBe(expected);
  });
  fc.assert(property, { seed: 20, numRuns: 1000 });
});
