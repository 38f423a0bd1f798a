import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Throttle, type ThrottleOptions } from './throttle';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** When the task began, for a request every 10 ms during one second. */
async function startsOf(options: ThrottleOptions, taskMs: number) {
  const zero = performance.now();
  const starts: number[] = [];
  const throttle = new Throttle(() => {
    starts.push(Math.round(performance.now() - zero));
    return taskMs ? new Promise<void>((resolve) => setTimeout(resolve, taskMs)) : undefined;
  }, options);
  for (let tick = 0; tick < 100; tick++) {
    throttle.request();
    await vi.advanceTimersByTimeAsync(10);
  }
  await vi.runAllTimersAsync();
  return starts;
}

it.each([
  ['a gap', { gapMs: 400 }, 0, [0, 400, 800, 1200]],
  ['a share of the time', { gapMs: 100, timeShare: 0.25 }, 150, [0, 600, 1200]],
  ['the longest rest', { timeShare: 0.01, maxRestMs: 300 }, 100, [0, 400, 800, 1200]],
  ['one run at a time', { gapMs: 10 }, 700, [0, 700, 1400]],
])('runs at once, keeps to %s, and runs after the last request', async (_, options, taskMs, expected) => {
  expect(await startsOf(options, taskMs)).toEqual(expected);
});

it('drops a waiting run when cancelled', async () => {
  const task = vi.fn();
  const throttle = new Throttle(task, { gapMs: 100 });
  throttle.request();
  throttle.request();
  throttle.cancel();
  await vi.runAllTimersAsync();
  expect(task).toHaveBeenCalledOnce();
});
