import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scoreOf } from '@/bench/forecast-score';
import { madeUpTrace, modelWith } from '@/test/support/traces';
import { simulate, type TraceJob } from './simulation';

const SEED = 17;
const job = (submitted: number, cpu: number, runSeconds: number, more: Partial<TraceJob> = {}): TraceJob => ({
  ...{ name: 'job', queue: 'localqueue:a:main', priority: 0, requests: { cpu }, submitted, runSeconds },
  ...more,
});
const times = (results: ReturnType<typeof simulate>) =>
  results.map(({ started, finished }) => [started, finished]);

describe('a trace', () => {
  const trace = [job(0, 3, 100), job(10, 4, 50), job(20, 1, 30, { limitSeconds: 20 })];

  it.each([
    ['BestEffortFIFO', [20, 40]],
    ['StrictFIFO', [150, 170]],
  ] as const)('is admitted as %s would, and a job ends at its limit', (queueingStrategy, small) => {
    const expected = [[0, 100], [100, 150], small];
    expect(times(simulate(modelWith({ a: 4 }, { queueingStrategy }), trace))).toEqual(expected);
    expect(times(simulate(modelWith({ a: 4 }, { queueingStrategy }), trace.toReversed()))).toEqual(
      expected.toReversed(),
    );
  });

  it('starts a preempted job again from the beginning', () => {
    const model = modelWith({ a: 4 }, { preemption: { withinClusterQueue: 'LowerPriority' } });
    const [victim] = simulate(model, [job(0, 4, 100), job(40, 4, 10, { priority: 1 })]);
    expect(victim).toMatchObject({
      started: 0,
      finished: 150,
      runs: [
        { since: 0, until: 40 },
        { since: 50, until: 150 },
      ],
    });
  });

  it('says why a job never starts, and forecasts nothing for it', () => {
    const [large] = simulate(modelWith({ a: 4 }), [job(0, 5, 1)], { forecasts: true });
    expect(large).toMatchObject({ started: undefined, neverStarts: expect.stringContaining('5') });
    expect(large!.forecast).toBeUndefined();
  });

  it('never holds more than the quota, and runs each job once in full', () => {
    const property = fc.property(fc.integer({ min: 1, max: 1e6 }), (seed) => {
      const trace = madeUpTrace(seed, 80);
      const results = simulate(modelWith({ a: 16 }), trace);
      for (const [index, { started, finished }] of results.entries()) {
        expect([started! >= trace[index]!.submitted, finished! - started!]).toEqual([
          true,
          trace[index]!.runSeconds,
        ]);
        const held = trace.filter(
          (_, other) => results[other]!.started! <= started! && started! < results[other]!.finished!,
        );
        expect(held.reduce((sum, { requests }) => sum + requests.cpu!, 0)).toBeLessThanOrEqual(16);
      }
    });
    fc.assert(property, { seed: SEED, numRuns: 20 });
  });
});

describe('its forecasts', () => {
  it('know nothing of what ends or comes later', () => {
    const outline = { cohort: 'both', preemption: { reclaimWithinCohort: 'Any' } } as const;
    const run = (trace: TraceJob[]) =>
      simulate(modelWith({ a: 12, b: 12 }, outline), trace, { forecasts: true });
    const property = fc.property(
      fc.integer({ min: 1, max: 1e6 }),
      fc.integer({ min: 50, max: 90 }),
      (seed, last) => {
        const trace = madeUpTrace(seed, 100, ['a', 'b']);
        const results = run(trace);
        const now = trace[last]!.submitted;
        const changed = trace.map((one, index) => {
          if (index > last)
            return {
              ...one,
              requests: { cpu: 3 },
              user: 'another',
              runSeconds: 7,
              submitted: one.submitted + 5,
            };
          return results[index]!.finished! > now ? { ...one, runSeconds: one.runSeconds * 9 } : one;
        });
        const upToNow = (all: typeof results) => all.slice(0, last + 1).map(({ forecast }) => forecast);
        expect(upToNow(results).filter((forecast) => forecast?.[2]).length).toBeGreaterThan(0);
        expect(upToNow(run(changed))).toEqual(upToNow(results));
      },
    );
    fc.assert(property, { seed: SEED, numRuns: 6 });
  });

  it('beat past waits, with about four in five within the range', () => {
    const trace = madeUpTrace(SEED, 900);
    const results = simulate(modelWith({ a: 16 }), trace, { forecasts: true });
    const score = scoreOf(
      trace.map(({ submitted, requests }, index) => ({
        submitted,
        size: requests.cpu!,
        started: results[index]!.started!,
        forecast: results[index]!.forecast,
      })),
    );
    expect(score.declined).toBe(0);
    expect(score.loss).toBeLessThan(0.7 * Math.min(score.recent, score.bySize));
    expect(score.coverage).toBeGreaterThan(0.75);
    expect(score.coverage).toBeLessThan(0.92);
  });
});
