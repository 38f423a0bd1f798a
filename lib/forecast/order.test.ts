import { expect, it } from 'vitest';
import { keepOrder } from './order';
import type { Percentiles } from './percentiles';

const job = (each: number[], waits: Percentiles, queue = 'a') => ({ queue, each, forecast: { waits } });

it('puts forecasts in the order that every replay has', () => {
  const jobs = [job([20, 50], [1, 4, 90]), job([10, 30], [3, 19, 50])];
  keepOrder(jobs);
  expect(jobs.map(({ forecast }) => forecast.waits)).toEqual([
    [3, 19, 90],
    [1, 4, 50],
  ]);
});

it('leaves jobs alone whose order varies, or whose queues differ', () => {
  const jobs = [job([20, 25], [1, 4, 9]), job([10, 30], [3, 19, 50]), job([1, 1], [70, 80, 90], 'b')];
  const before = structuredClone(jobs);
  keepOrder(jobs);
  expect(jobs).toEqual(before);
});
