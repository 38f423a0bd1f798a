import { expect, it } from 'vitest';
import { timesOf } from './act/flags';
import { asCommanderWants } from './arguments';

it.each([
  ['-n list --context x get q', 'get -n list --context x q'],
  ['--namespace=a list -o=json', 'list --namespace=a -o json'],
  ['hold q --dry-run=server --wait=false', 'hold q --dry-run'],
  ['hold q --dry-run=none', 'hold q'],
  ['hold q --dry-run=maybe', 'hold q --dry-run=maybe'],
  ['--version', '--version'],
])('reads %s as kubectl does', (typed, words) => {
  expect(asCommanderWants(typed.split(' ')).join(' ')).toBe(words);
});

const now = Date.parse('2027-01-05T12:00:00Z');

it('counts each time of a window from the one before', () => {
  expect(timesOf({ at: '18:00Z', drainAt: '02:00Z', until: '01:00Z' }, now)).toEqual({
    start: '2027-01-05T18:00:00.000Z',
    drainAt: '2027-01-06T02:00:00.000Z',
    until: '2027-01-07T01:00:00.000Z',
  });
  expect(timesOf({ at: '1h', drainAt: '1h', for: '3h' }, now).until).toBe('2027-01-05T16:00:00.000Z');
  expect(timesOf({ at: 'now' }, now)).toEqual({});
});

it.each([
  [{ for: '90' }, /^--for: "90" is ambiguous/],
  [{ for: '18:00' }, /^--for: "18:00" is ambiguous/],
  [{ for: '0s' }, /which has passed/],
  [{ until: '' }, /^--until: "" is not a time/],
  [{ until: '2020-01-01 00:00' }, /which has passed/],
  [{ at: '2h', until: '2027-01-05T13:00:00Z' }, /which is not after/],
])('refuses %j', (flags, words) => expect(() => timesOf(flags, now)).toThrow(words));
