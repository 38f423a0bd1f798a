import { expect, it } from 'vitest';
import { readPriority } from './typed-priority';

it.each([
  ['15', { priority: 15 }],
  ['-5', { priority: -5 }],
  ['+1,000,000', { priority: 1_000_000 }],
  ['p1', { priorityClass: 'p1' }],
  ['1-high', { priorityClass: '1-high' }],
])('reads %s', (text, target) => expect(readPriority(text)).toEqual({ target }));

it.each(['1,5', '1,50', '0,500', '1,0000', '15,', '1.5', '1.000', '1 000', '2147483648'])(
  'refuses %s',
  (text) => expect(readPriority(text)).toEqual({ error: expect.any(String) }),
);
