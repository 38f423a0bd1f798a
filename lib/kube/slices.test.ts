import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { giveWay, giveWayTo } from './slices';

it('rests until the work that it gives way to has ended, even by failing', async () => {
  let fail!: (error: Error) => void;
  giveWayTo(new Promise((_, reject) => (fail = reject)), 600_000);
  const order: string[] = [];
  const resumed = giveWay().then(() => order.push('resumed'));
  for (let turn = 0; turn < 5; turn++) await setImmediate();
  order.push('ended');
  fail(new Error('The page failed'));
  await resumed;
  expect(order).toEqual(['ended', 'resumed']);
});

it('goes on if that work never ends', async () => {
  giveWayTo(new Promise(() => {}), 1);
  await expect(giveWay()).resolves.toBeUndefined();
});
