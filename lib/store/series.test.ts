import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Series } from './series';
import { Spans } from './spans';

const [STEP, LENGTH, START] = [10, 8, 1_000_000];

it('gives the highest value of each recent step, and nothing for a step that was skipped or is too old', () => {
  const samples = fc.array(
    fc.record({ after: fc.nat(3 * STEP * LENGTH).map((n) => (n % 3 ? n % 15 : n)), value: fc.nat(50_000) }),
  );
  const property = fc.property(samples, (taken) => {
    const series = new Series(STEP, LENGTH, 2);
    const highest = new Map<number, number>();
    let now = START;
    for (const { after, value } of taken) {
      now += after;
      series.record(now, [value, NaN]);
      const step = Math.floor(now / STEP);
      highest.set(step, Math.max(value, highest.get(step) ?? 0));
      for (let back = -1; back < 2 * LENGTH; back++) {
        const expected = back < LENGTH ? highest.get(step - back) : undefined;
        expect(series.at(now - back * STEP, 0)).toBe(expected ?? null);
        expect(series.at(now - back * STEP, 1)).toBeNull();
      }
    }
  });
  fc.assert(property, { seed: 3 });
});

it('shows no value under the wrong time after the clock was set back', () => {
  const series = new Series(STEP, LENGTH, 1);
  for (let step = 0; step < LENGTH; step++) series.record(START + step * STEP, [step]);
  series.record(START + 2 * STEP, [0]);
  const seen = Array.from({ length: 2 * LENGTH }, (_, step) => series.at(START + (step - LENGTH) * STEP, 0));
  expect(seen).toEqual([...Array(LENGTH).fill(null), 0, 1, 2, ...Array(LENGTH - 3).fill(null)]);
});

it('keeps the newest spans, in order and without overlap', () => {
  const spans = new Spans<string>(2);
  spans.set(1, 'held');
  spans.set(2, 'held');
  spans.set(3, 'draining');
  spans.set(6, undefined);
  spans.set(5, 'closed');
  expect(spans.since(0)).toEqual([
    { value: 'draining', from: 3, to: 6 },
    { value: 'closed', from: 6, to: undefined },
  ]);
  expect(spans.since(6).map(({ value }) => value)).toEqual(['closed']);
});
