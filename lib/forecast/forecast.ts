// When waiting jobs will be admitted. The console and `simulate` both ask here.

import type { Declined } from '@/lib/model/forecast/forecast';
import { Calibration, type Trial } from './calibration';
import type { Effort, Present, PresentJob } from './futures';
import type { History, Traits } from './history';
import { keepOrder } from './order';
import { PastWaits } from './past-waits';
import type { Percentiles } from './percentiles';
import { type ReplayedStart, replayStarts } from './starts';

const MIN_FINISHED = 3;

export interface Wait {
  /** Seconds from now. */
  waits: Percentiles;
  /** Set for a replay. */
  replayed?: Pick<ReplayedStart, 'behind'> & Pick<Trial, 'evidence' | 'blend'>;
}

export function decline(code: Declined['declined']['code'], message: string): Declined {
  return { declined: { code, message } };
}

export function lacksRunTimes({ finished }: History): Declined | undefined {
  if (finished.length >= MIN_FINISHED) return undefined;
  return decline(
    'tooLittleHistory',
    `Sluice has seen fewer than ${MIN_FINISHED} jobs end here, too few to tell how long they run.`,
  );
}

export function fromPastWaits(
  history: History,
  job: Traits,
  waited: number,
  cause = 'Its admission cannot be replayed',
): Wait | Declined {
  const waits = new PastWaits(history.waitsIn(job.grantedBy), job, waited).similar;
  return waits
    ? { waits }
    : decline('tooLittleHistory', `${cause}, and too few jobs have waited this long to go by.`);
}

/** For each of `targets`, by its place in `present.jobs`. */
export function forecastWaits(
  present: Present,
  targets: readonly number[],
  trials: readonly Trial[],
  effort: Effort,
): (Wait | Declined)[] {
  const { history, now, jobs, stops } = present;
  const lack = lacksRunTimes(history);
  const starts = replayStarts(present, targets, lack ? { replays: 1, maxSteps: 0 } : effort);
  const calibration = new Calibration(trials, now);
  const forecasts = starts.map(({ waits: replay, behind, cutOff }, index): Wait | Declined => {
    const { traits, shape, rankedAt, notBefore = now } = jobs[targets[index] as number] as PresentJob;
    if (shape.neverFits) return decline('neverFits', shape.neverFits);
    if (replay[2] === 0 && cutOff === 0)
      return { waits: replay, replayed: { behind, evidence: { replay }, blend: replay } };
    if (lack) return lack;
    if (replay[2] === Infinity)
      return decline(
        'behindServices',
        'It waits behind work that has no end, such as a service or a job that cannot start.',
      );
    const waited = Math.max(0, now - rankedAt);
    if (cutOff > 0.5) return fromPastWaits(history, traits, waited, 'The line is too long to replay');
    // Past waits know nothing of a planned stop, so those that fall within this wait are left to the replay.
    const planned = stops.filter(
      ({ at, queue }) => at <= now + replay[2] && (queue === traits.queue || queue === traits.grantedBy),
    );
    const past =
      planned.length > 0 ? undefined : new PastWaits(history.waitsIn(traits.grantedBy), traits, waited);
    const evidence = { replay, own: past?.own, latest: past?.latest };
    const { waits, blend } = calibration.forecast(evidence);
    const least = Math.max(notBefore - now, planned.length > 0 ? replay[0] : 0);
    return {
      waits: waits.map((wait) => Math.max(wait, least)) as Percentiles,
      replayed: { behind, evidence, blend },
    };
  });
  keepOrder(
    forecasts.flatMap((forecast, index) => {
      const { traits, notBefore = now } = jobs[targets[index] as number] as PresentJob;
      const { each } = starts[index] as ReplayedStart;
      // One from past waits has no place in the replays' order.
      return 'waits' in forecast && forecast.replayed && notBefore <= now
        ? [{ queue: traits.queue, each, forecast }]
        : [];
    }),
  );
  return forecasts;
}
