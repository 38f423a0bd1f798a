import { describe, expect, it } from 'vitest';
import { modelWith } from '@/test/support/traces';
import { Calibration, type Trial } from './calibration';
import { forecastWaits, fromPastWaits, type Wait } from './forecast';
import type { Present, PresentJob } from './futures';
import { History, type Traits } from './history';
import { drainedAt, emptyTimes } from './outlook';
import { type Percentiles, percentilesOf } from './percentiles';
import { RunTimes } from './run-times';

const NOW = 1_800_000_000;
const HOUR = 3600;
const [QUEUE, GRANTOR] = ['localqueue:a:main', 'clusterqueue:a'];
const EFFORT = { replays: 40, maxSteps: 1000 };
const model = modelWith({ a: 4 });

function traits(more: Partial<Traits> = {}): Traits {
  const { size = 4 } = more;
  const usual = {
    queue: QUEUE,
    grantedBy: GRANTOR,
    submitter: 'ci',
    series: undefined,
    limitSeconds: undefined,
    service: false,
  };
  return { ...usual, size, requests: { cpu: size }, ...more };
}

/** Jobs that ran long ago, and bring no later arrivals. */
function historyOf(runs: [submitter: string, seconds: number][], waited = 0) {
  const history = new History();
  for (const [submitter, seconds] of runs) {
    const job = { ...traits({ submitter }), shape: undefined, submitted: 0 };
    history.start(job, waited);
    history.finish(job, waited + seconds);
  }
  return history;
}

const hourLong = () => historyOf(Array(60).fill(['ci', HOUR]));

function present(jobs: (Partial<Traits> & { age?: number })[], more: Partial<Present> = {}): Present {
  const all = jobs.map(({ age, ...own }, index): PresentJob => {
    const { requests } = traits(own);
    const run =
      age === undefined
        ? undefined
        : { since: NOW - age, booked: [['plain', requests]] as [string, typeof requests][] };
    return {
      traits: traits(own),
      shape: model.shapeOf({ queue: QUEUE, priority: 0, requests }),
      rankedAt: NOW - 9 + index,
      run,
    };
  });
  return { model, history: hourLong(), now: NOW, jobs: all, stops: [], ...more };
}

const last = (now: Present) => forecastWaits(now, [now.jobs.length - 1], [], EFFORT)[0];

describe('a run time', () => {
  const history = historyOf([
    ...Array(30).fill(['quick', 60]),
    ...Array(20).fill(['mixed', 60]),
    ...Array(10).fill(['mixed', 9000]),
  ]);
  const draw = (own: Partial<Traits>, age: number, share: number) =>
    new RunTimes(history, NOW).of(traits(own), age)(share);

  it("is like its submitter's, given how long it has run", () => {
    expect([draw({ submitter: 'quick' }, 0, 0.5), draw({ submitter: 'mixed' }, 120, 0.5)]).toEqual([
      60, 9000,
    ]);
  });

  it('goes beyond all that were seen, but not beyond its limit', () => {
    expect(draw({}, 20_000, 0.5)).toBeGreaterThan(30_000);
    for (const share of [0, 0.5, 0.999])
      expect(draw({ limitSeconds: 21_000 }, 20_000, share)).toBeLessThanOrEqual(21_000);
  });
});

describe('a waiting job', () => {
  it('starts when the work ahead has ended, and is told how much that is', () => {
    const { waits, replayed } = last(present([{ age: 600 }, {}, {}])) as Wait;
    expect([waits[1], replayed?.behind]).toEqual([2 * HOUR - 600, { running: 1, waiting: 1 }]);
    expect([waits[0] < waits[1], waits[1] < waits[2]]).toEqual([true, true]);
  });

  it('waits out a planned hold, and is never promised a start within it', () => {
    const stops: Present['stops'] = [
      { at: NOW + 60, queue: GRANTOR, stop: 'hold' },
      { at: NOW + 9 * HOUR, queue: GRANTOR, stop: 'none' },
    ];
    expect((last(present([{ age: 600 }, {}], { stops })) as Wait).waits.slice(0, 2)).toEqual([
      9 * HOUR,
      9 * HOUR,
    ]);
  });

  it.each([
    ['behindServices', present([{ age: 1, service: true }, {}])],
    ['neverFits', present([{ size: 5 }])],
    ['tooLittleHistory', present([{ age: 1 }, {}], { history: historyOf([['ci', 1]]) })],
  ])('is declined as %s', (code, now) => {
    expect(last(now)).toMatchObject({ declined: { code } });
  });

  it('needs no history to start at once', () => {
    expect(last(present([{}], { history: new History() }))).toMatchObject({ waits: [0, 0, 0] });
  });

  it('goes by what is left of past waits where nothing can be replayed', () => {
    const history = historyOf(Array(10).fill(['ci', 1]), 500);
    expect(fromPastWaits(history, traits(), 200)).toEqual({ waits: [300, 300, 300] });
    expect(fromPastWaits(history, traits(), 600)).toMatchObject({ declined: { code: 'tooLittleHistory' } });
  });
});

describe('past errors', () => {
  const replay: Percentiles = [900, 1000, 1100];
  const trials = (evidence: Trial['evidence'], waited: number): Trial[] =>
    Array.from({ length: 300 }, () => ({ evidence, blend: replay, madeAt: 0, startedAt: waited }));

  it('move a forecast toward what happened', () => {
    const likely = (waited: number) =>
      new Calibration(trials({ replay }, waited), NOW).forecast({ replay }).waits[1];
    expect([likely(250) < 800, likely(1000), likely(4000) > 1300]).toEqual([true, 1000, true]);
  });

  it('give the weight to past waits where those have been right', () => {
    const evidence = { replay, own: [4, 5, 6] as Percentiles };
    expect(new Calibration(trials(evidence, 5), NOW).forecast(evidence).blend[1]).toBeCloseTo(5, 0);
  });
});

describe('a queue that is to be stopped', () => {
  const busy = present([{ age: 600 }, {}, {}]);
  const stop = (backlogRuns: boolean, from = NOW) => ({ queues: [QUEUE], from, backlogRuns });

  it('is empty when what runs has ended, or its backlog too', () => {
    const likely = (...args: Parameters<typeof stop>) =>
      percentilesOf(emptyTimes(busy, stop(...args), EFFORT))[1] - NOW;
    expect([likely(false), likely(true), likely(false, NOW + HOUR), likely(false, NOW + 9 * HOUR)]).toEqual([
      HOUR - 600,
      3 * HOUR - 600,
      2 * HOUR - 600,
      9 * HOUR,
    ]);
  });

  it('is never empty of a service', () => {
    expect(new Set(emptyTimes(present([{ age: 1, service: true }]), stop(false), EFFORT))).toEqual(
      new Set([Infinity]),
    );
  });

  it('loses at a drain what the work that still runs has held', () => {
    const lost = (from: number) =>
      drainedAt(busy, stop(false, from), NOW + 4800, EFFORT).map((one) => one?.lostHours.cpu ?? 0);
    expect([percentilesOf(lost(NOW + 4800))[1], percentilesOf(lost(NOW))[1]]).toEqual([2, 0]);
  });
});

it('gives up replays that overrun their time, and does not take them for a short wait', () => {
  const now = present([{ age: 60 }, {}]);
  for (const checks of [0, 5]) {
    let left = checks;
    const effort = { ...EFFORT, isOverrun: () => left-- <= 0 };
    expect(forecastWaits(now, [1], [], effort)).toMatchObject([
      { declined: { message: expect.stringContaining('too long to replay') } },
    ]);
  }
  const stopping = { queues: [QUEUE], from: NOW, backlogRuns: true };
  expect(new Set(emptyTimes(now, stopping, { ...EFFORT, isOverrun: () => true }))).toEqual(new Set([NaN]));
});

it("does not trade a replay's forecast for one from past waits", () => {
  const now = present([{ age: 60 }, {}, {}, {}], { history: historyOf(Array(60).fill(['ci', HOUR]), 100) });
  const effort = { ...EFFORT, maxSteps: 1 };
  const together = forecastWaits(now, [1, 3], [], effort);
  expect(together.map((one) => Boolean((one as Wait).replayed))).toEqual([true, false]);
  expect(together).toEqual([1, 3].flatMap((job) => forecastWaits(now, [job], [], effort)));
});
