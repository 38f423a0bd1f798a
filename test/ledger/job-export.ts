// Which work the export of jobs has, and what it says of each.

import { expect, it } from 'vitest';
import { DAY, fromSeconds } from '@/lib/ledger/entries';
import type { PeriodRequest } from '@/lib/ledger/requests';
import type { ExportedJob } from '@/lib/model/ledger/job-export';
import type { Engine } from './engines';
import { openLedger } from './open';
import { factsOf, GPU, HOUR, type PastJob, sourceOf, START, type Timed } from './past';

const NOW = START + 3 * DAY;
const SECOND_DAY = { from: START + DAY, to: START + 2 * DAY };

export function jobExportCases(engine: () => Engine) {
  async function exporting(facts: Timed[]) {
    const ledger = openLedger(await engine().create(), NOW);
    await ledger.record(facts);
    return async (more: Partial<PeriodRequest> = {}) => {
      const pages: ExportedJob[][] = [];
      for (let after: number | undefined = 0; after !== undefined;) {
        const page = await ledger.service.exportJobs(ledger.period(more), after);
        pages.push(page.jobs);
        after = page.next;
      }
      return pages;
    };
  }

  /** In hours. `seen`: how many of its changes have happened. */
  function job(uid: string, created: number, runs: number[][], seen?: number, more: Partial<PastJob> = {}) {
    const inSeconds = runs.map(([since, until]): [number, number] => [since! * HOUR, until! * HOUR]);
    const facts = factsOf({ uid, gpus: 2, created: created * HOUR, runs: inSeconds, ...more }).slice(0, seen);
    for (const fact of facts) if (fact.type === 'work') fact.work.details.limitSeconds = 100 * HOUR;
    return facts;
  }
  const deleted = (facts: Timed[]) => [
    ...facts,
    { ...facts.at(-1)!, at: facts.at(-1)!.at + HOUR, gone: true },
  ];

  it('gives each job the run that a replay needs, and says how much of it was seen', async () => {
    const pages = await exporting([
      ...job('before', 1, [[2, 24]]),
      ...job('after', 48, [[48, 49]]),
      ...job('plain', 25, [[26, 28]]),
      ...job('carried', 10, [[20, 30]]),
      ...job('waited', 11, [[27, 28]]),
      ...job('overran', 47, [[47, 60]]),
      ...job('preempted', 30, [
        [30, 35],
        [36, 39],
      ]),
      ...job(
        'requeued',
        31,
        [
          [31, 35],
          [36, 37],
          [80, 81],
        ],
        5,
      ),
      ...deleted(
        job(
          'abandoned',
          32,
          [
            [32, 34],
            [80, 81],
          ],
          3,
        ),
      ),
      ...deleted(job('stopped', 33, [[33, 80]], 2)),
      ...job('running', 40, [[42, 80]], 2),
      ...job('waiting', 41, [[80, 81]], 1),
    ]);
    const jobs = (await pages(SECOND_DAY)).flat();
    const at = (hours: number, seconds = 0) => fromSeconds(START + hours * HOUR + seconds);
    expect(
      Object.fromEntries(jobs.map((one) => [one.name, [one.submitted, one.run_seconds, one.run_recorded]])),
    ).toEqual({
      'job-plain': [at(25), 2 * HOUR, 'whole'],
      'job-carried': [at(24, -1), 6 * HOUR + 1, 'whole'],
      'job-waited': [at(24), HOUR, 'whole'],
      'job-overran': [at(47), 13 * HOUR, 'whole'],
      'job-preempted': [at(30), 3 * HOUR, 'whole'],
      'job-requeued': [at(31), 4 * HOUR, 'part'],
      'job-abandoned': [at(32), 2 * HOUR, 'part'],
      'job-stopped': [at(33), HOUR, 'whole'],
      'job-running': [at(40), 30 * HOUR, 'part'],
      'job-waiting': [at(41), undefined, 'none'],
    });
    expect(jobs.find(({ name }) => name === 'job-carried')).toMatchObject({
      ...{ namespace: 'alpha', queue: 'a', cluster: 'one', limit_seconds: 96 * HOUR + 1 },
      requests: { cpu: 8, [GPU]: 2 },
    });
  });

  it("has each job once over several pages, by the filter and the viewer's rights", async () => {
    const pages = await exporting([
      ...Array.from({ length: 2010 }, (_, index) => job(`${index}`, 1, [[80, 81]], 1)).flat(),
      ...job('other', 2, [[2, 3]], undefined, { namespace: 'beta', user: 'ada' }),
    ]);
    const names = async (more?: Partial<PeriodRequest>) => (await pages(more)).flat().map(({ name }) => name);
    expect((await pages()).map(({ length }) => length)).toEqual([2000, 11]);
    expect(new Set(await names()).size).toBe(2011);
    expect(await names({ filter: { user: ['ada'] } })).toEqual(['job-other']);
    expect(await names({ sources: [sourceOf(undefined, { scope: new Set(['beta']) })] })).toEqual([
      'job-other',
    ]);
  });
}
