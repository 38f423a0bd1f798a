import { expect, it } from 'vitest';
import { formatAmounts, formatDuration, formatExactTime, formatFairSharing } from './format';

it.each([
  [-5, '0s'],
  [59, '59s'],
  [60, '1m'],
  [3600, '1h'],
  [3 * 3600 + 5 * 60, '3h 5m'],
  [52 * 3600, '2d 4h'],
  [400 * 86_400 + 3600, '400d'],
])('writes %d seconds as %s', (seconds, text) => {
  expect(formatDuration(seconds * 1000)).toBe(text);
});

it('lists amounts with devices first, and without zeros', () => {
  const amounts = { memory: 1.5 * 2 ** 40, cpu: 0.5, 'nvidia.com/gpu': 8, 'example.com/fpga': 0 };
  expect(formatAmounts(amounts)).toBe('8 GPU · 0.5 CPU · 1.5 TiB');
});

it('shows a time that it cannot read as it came', () => {
  expect(formatExactTime('soon')).toBe('soon');
});

it('tells the capacities of one device class apart', () => {
  const amounts = { 'deviceclass/gpu.test': 2, 'memory.deviceclass/gpu.test': 2 ** 35 };
  expect(formatAmounts(amounts)).toBe('2 gpu.test · 32 GiB gpu.test memory');
});

it.each([
  [{ weight: 0.005 }, 'weight 0.005'],
  [{ weight: 2, weightedShare: 0 }, 'weight 2, weighted share 0'],
  [{ weight: 0, weightedShare: null }, 'weight 0, weighted share infinite'],
])('writes the fair sharing %j', (fairSharing, text) => {
  expect(formatFairSharing(fairSharing)).toBe(text);
});
