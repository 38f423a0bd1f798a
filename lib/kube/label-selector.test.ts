import { expect, it } from 'vitest';
import { meets, parseSelector } from './label-selector';

const LABELS = { team: 'ml', 'example.com/tier': 'gold' };

it.each([
  ['team=ml', true],
  ['team == ml, !retired', true],
  ['example.com/tier in (silver, gold),team', true],
  ['team notin (ml,hpc)', false],
  ['owner!=x', true],
  ['team=', false],
  ['constructor', false],
])('%s is %s', (selector, holds) => {
  expect(parseSelector(selector).every((requirement) => meets(LABELS, requirement))).toBe(holds);
});

it.each(['team:ml', 'team=ml,', 'team in ml', '=ml', 'team=a b', '!'])('refuses %j', (selector) => {
  expect(() => parseSelector(selector)).toThrow(/is no label selector/);
});
