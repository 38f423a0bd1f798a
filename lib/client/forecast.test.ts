import { expect, it } from 'vitest';
import { forecastInWords, formatWait, outlookInWords, rangeInBrief, rangeInWords } from './forecast';

const NOW = Date.parse('2027-01-05T09:00:00Z');
const after = (minutes: number) => new Date(NOW + minutes * 60_000).toISOString();
const range = (...[earliest, likely, latest]: [number, number, number]) => ({
  earliest: after(earliest),
  likely: after(likely),
  latest: after(latest),
});

it.each([
  [-5, 'under 1 min'],
  [7.4, '7 min'],
  [42, '40 min'],
  [59, '1 h'],
  [128, '2 h 10 min'],
  [14.2 * 60, '14 h'],
  [70 * 60, '3 days'],
])('rounds a wait of %d minutes to "%s"', (minutes, words) => {
  expect(formatWait(minutes * 60_000)).toBe(words);
});

it.each([
  [range(40, 130, 300), 'likely in 2 h 10 min; between 40 min and 5 h', '≈2 h 10 min (40 min–5 h)'],
  [range(0, 3, 9), 'likely in 3 min; between now and 9 min', '≈3 min (<1–9 min)'],
  [range(0, 0, 0), 'likely in under 1 min', '<1 min'],
  [range(-30, -20, -10), 'overdue', 'overdue'],
])('gives an estimate with its range', (times, words, brief) => {
  expect([rangeInWords(times, NOW), rangeInBrief(times, NOW)]).toEqual([words, brief]);
});

it('says what work waits behind, which method was used, or why there is no forecast', () => {
  const estimate = { ...range(10, 10, 10), madeAt: after(0) };
  expect(forecastInWords({ ...estimate, method: 'replay', behind: { running: 1, waiting: 2 } })).toBe(
    'likely in 10 min. It waits behind about 1 running workload and 2 waiting workloads. From replays of the queue.',
  );
  expect(forecastInWords({ ...estimate, method: 'pastWaits' })).toContain('waits of similar jobs');
  expect(forecastInWords({ declined: { code: 'stopped', message: 'Held.' } })).toBe('No forecast. Held.');
});

it('gives the loss of a drain in the scarcest resource', () => {
  const hours = (gpus: number) => ({ cpu: 8 * gpus, 'nvidia.com/gpu': gpus });
  const lostHours = { low: hours(0), likely: hours(46.6), high: hours(123) };
  const atDrain = { at: after(60), workloads: { low: 0, likely: 3, high: 5 }, lostHours };
  expect(outlookInWords({ atDrain }, NOW)).toEqual({
    'Running at the drain': 'likely 3 workloads; between 0 and 5',
    'Lost to the drain': 'likely 47 GPU-hours; between 0 and 120',
  });
});
