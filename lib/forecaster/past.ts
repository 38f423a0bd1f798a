import { group } from 'd3-array';
import type { AdmissionModel } from '@/lib/forecast/admission';
import { MAX_TRIALS, type Trial } from '@/lib/forecast/calibration';
import { History, type PastJob, type Traits } from '@/lib/forecast/history';
import { startsIn } from '@/lib/ledger/reports/forecasts';
import type { Scope } from '@/lib/ledger/requests';
import type { LedgerService } from '@/lib/ledger/service';
import { traitsOf } from './snapshot';

/** With fewer of its own, a pool is corrected by the errors of all. */
const OWN_TRIALS = 50;

interface EndedJob {
  traits: Traits;
  priority: number;
  submitted: number;
  starts: number[];
  finished: number;
}

/** One source's recent past, as read from the ledger at one time. */
export class Past {
  private constructor(
    private readonly ended: Map<string, EndedJob[]>,
    private readonly trials: (Trial & { queue: string })[],
  ) {}

  static async read(ledger: LedgerService, scope: Scope): Promise<Past> {
    const ended = (await ledger.recentlyEnded(scope)).flatMap(
      ({ details, account, timeline, createdAt, deletedAt }) => {
        const starts = startsIn(timeline);
        const finished = timeline.find(
          ([kind, at]) => kind !== 'running' && kind !== 'admitted' && at > (starts.at(-1) ?? 0),
        )?.[1];
        const end = finished ?? timeline.find(([kind]) => kind === 'finished')?.[1] ?? deletedAt;
        if (starts.length === 0 || end === undefined) return [];
        return [
          {
            traits: traitsOf(details, account),
            priority: details.priority,
            submitted: createdAt,
            starts,
            finished: end,
          },
        ];
      },
    );
    const trials = (await ledger.judgedForecasts(scope, 2 * MAX_TRIALS)).flatMap(
      ({ trial, queue, made_at, startedAt }) =>
        trial
          ? [
              {
                ...(JSON.parse(trial) as Pick<Trial, 'evidence' | 'blend'>),
                queue,
                madeAt: made_at,
                startedAt,
              },
            ]
          : [],
    );
    return new Past(
      group(ended, ({ traits }) => traits.queue),
      trials,
    );
  }

  trialsOf(queues: string[]): Trial[] {
    const wanted = new Set(queues);
    const own = this.trials.filter(({ queue }) => wanted.has(queue));
    return own.length >= OWN_TRIALS ? own : this.trials;
  }

  /** `present` are the unfinished jobs, with `started` set for those that run. */
  historyOf(queues: string[], model: AdmissionModel, present: PastJob[]): History {
    const history = new History();
    const ended = queues.flatMap((queue) => this.ended.get(queue) ?? []);
    const events = [
      ...ended.map(({ traits, priority, submitted, starts, finished }) => {
        const shape = model.shapeOf({ queue: traits.queue, priority, requests: traits.requests });
        return {
          job: { ...traits, shape, submitted, started: undefined, finished: undefined },
          starts,
          finished,
        };
      }),
      ...present.map((job) => ({
        job,
        starts: job.started === undefined ? [] : [job.started],
        finished: undefined,
      })),
    ];
    for (const { job } of events.sort((a, b) => a.job.submitted - b.job.submitted))
      history.arrive(Object.assign(job, { started: undefined }));
    const begun = events
      .filter(({ starts }) => starts.length > 0)
      .sort((a, b) => (a.starts[0] ?? 0) - (b.starts[0] ?? 0));
    for (const { job, starts } of begun) for (const at of starts) history.start(job, at);
    for (const { job, finished } of begun.sort((a, b) => (a.finished ?? 0) - (b.finished ?? 0)))
      if (finished !== undefined) history.finish(job, finished);
    return history;
  }
}
