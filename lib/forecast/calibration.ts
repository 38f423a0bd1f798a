// A replay is too sure of itself, and in some queues the last waits tell more. So a forecast blends several candidates,
// each weighted by how right it has lately been, and is then moved by a part of the blend's own past errors.

import quickselect from 'quickselect';
import { fromLog, LEVELS, lossOf, type Percentiles, toLog } from './percentiles';

/** What a forecast is made from, in seconds. See `PastWaits`. */
export interface Evidence {
  replay: Percentiles;
  own?: Percentiles | undefined;
  latest?: Percentiles | undefined;
}

/** An earlier forecast, and what came of it. */
export interface Trial {
  evidence: Evidence;
  /** In seconds, before the last correction. */
  blend: Percentiles;
  madeAt: number;
  startedAt?: number | undefined;
}

export const MAX_TRIALS = 500;
const MEMORY = 0.997;
/** How quickly a candidate's losses cost it its weight. */
const LEARNING_RATE = 0.75;
/** How far each candidate lies from the replay, toward past waits. */
const MIXES = [0.15, 0.5, 1];
/** On the log scale. A few past waits understate the spread, as a replay does. */
const WIDENING = { past: 0.3, below: 0.05, above: 0.1, shareBelow: 0.1, shareAbove: 0.05 };
const CORRECTION = { share: 0.5, halfAtTrials: 200 };

const logsOf = (seconds: Percentiles): Percentiles => seconds.map(toLog) as Percentiles;
const known = new WeakMap<Evidence, Percentiles[]>();

function candidatesOf(evidence: Evidence): Percentiles[] {
  const remembered = known.get(evidence);
  if (remembered) return remembered;
  const [low, middle, high] = logsOf(evidence.replay);
  const replay: Percentiles = [
    low - WIDENING.below - WIDENING.shareBelow * (middle - low),
    middle,
    high + WIDENING.above + WIDENING.shareAbove * (high - middle),
  ];
  const toward = (past: Percentiles | undefined, mix: number): Percentiles =>
    replay.map((value, index) =>
      past ? value + (toLog(past[index] as number) + (index - 1) * WIDENING.past - value) * mix : value,
    ) as Percentiles;
  const candidates = [
    replay,
    ...MIXES.flatMap((mix) => [toward(evidence.own, mix), toward(evidence.latest, mix)]),
  ];
  known.set(evidence, candidates);
  return candidates;
}

export class Calibration {
  /** For each percentile, each candidate's loss. */
  private readonly losses = LEVELS.map(() => new Float64Array(1 + 2 * MIXES.length));
  private readonly shifts: number[];

  /** `all` is in the order in which they were made. A job that still waits counts once it has outwaited a forecast. */
  constructor(all: readonly Trial[], now: number) {
    const trials = all.slice(-MAX_TRIALS);
    const errors = LEVELS.map((): number[] => []);
    for (const { evidence, blend, madeAt, startedAt } of trials) {
      const [actual, candidates] = [toLog((startedAt ?? now) - madeAt), candidatesOf(evidence)];
      for (let index = 0; index < LEVELS.length; index++) {
        const losses = this.losses[index] as Float64Array;
        for (let one = 0; one < losses.length; one++) {
          const forecast = candidates[one]?.[index] as number;
          const loss =
            startedAt === undefined && actual < forecast
              ? 0
              : lossOf(LEVELS[index] as number, forecast, actual);
          losses[one] = (losses[one] as number) * MEMORY + loss;
        }
        const expected = startedAt === undefined ? Math.max(actual, toLog(blend[1])) : actual;
        errors[index]?.push(expected - toLog(blend[index] as number));
      }
    }
    const trust = (CORRECTION.share * trials.length) / (trials.length + CORRECTION.halfAtTrials);
    this.shifts = errors.map((values, index) => {
      const rank = Math.round((LEVELS[index] as number) * (values.length - 1));
      if (values.length > 0) quickselect(values, rank);
      return trust * (values[rank] ?? 0);
    });
  }

  /** Both are in seconds. */
  forecast(evidence: Evidence): { waits: Percentiles; blend: Percentiles } {
    const candidates = candidatesOf(evidence);
    const blend = this.losses.map((losses, index) => {
      const least = Math.min(...losses);
      const weights = losses.map((loss) => Math.exp(LEARNING_RATE * (least - loss)));
      const sum = weights.reduce(
        (total, weight, one) => total + weight * (candidates[one]?.[index] as number),
        0,
      );
      return sum / weights.reduce((total, weight) => total + weight);
    });
    const waits = blend.map((value, index) => Math.round(fromLog(value + (this.shifts[index] as number))));
    return { waits: waits.sort((a, b) => a - b) as Percentiles, blend: blend.map(fromLog) as Percentiles };
  }
}
