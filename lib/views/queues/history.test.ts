import { expect, it } from 'vitest';
import { thinned } from './history';

it('keeps each peak and each gap when it thins a series', () => {
  expect(thinned([1, 9, 2, 3, null, 3, 0, 0, 0, 4], 3)).toEqual([9, null, 0, 4]);
});
