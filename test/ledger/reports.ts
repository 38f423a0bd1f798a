import { expect, it } from 'vitest';
import { PAGE_ROWS } from '@/lib/ledger/database/writer';
import { DAY, fromSeconds, toSeconds } from '@/lib/ledger/entries';
import { type Engine, rowsOf } from './engines';
import { openLedger } from './open';
import {
  entriesOf,
  factsOf,
  GPU,
  HOUR,
  KEY,
  type PastJob,
  quotaFact,
  sourceOf,
  START,
  type Timed,
} from './past';

const NOW = START + 10 * DAY;
const hoursByKey = ({ rows }: { rows: { key: string | null; hours: number }[] }) =>
  rows.map(({ key, hours }) => [key, hours]);

export function reportCases(engine: () => Engine) {
  async function ledgerWith(jobs: PastJob[], more: Timed[] = []) {
    const ledger = openLedger(await engine().create(), NOW);
    await ledger.record([...more, ...jobs.flatMap(factsOf)]);
    return ledger;
  }

  it('gives a day its 23 or 25 hours', async () => {
    const ledger = await ledgerWith([{ uid: 'long', gpus: 1, runs: [[0, 9.5 * DAY]] }]);
    const days = async (timeZone: string) =>
      Object.fromEntries(hoursByKey(await ledger.usage({ by: 'day', timeZone })));
    expect(await days('Europe/Oslo')).toMatchObject({ '2027-03-27': 23, '2027-03-28': 23, '2027-03-29': 24 });
    expect(await days('America/Santiago')).toMatchObject({
      '2027-04-02': 24,
      '2027-04-03': 25,
      '2027-04-04': 24,
    });
  });

  it('charges borrowing to the work admitted last, by the quota of its time', async () => {
    const ledger = await ledgerWith(
      [
        { uid: 'first', user: 'early', gpus: 3, runs: [[0, 2 * HOUR]] },
        { uid: 'second', user: 'late', gpus: 3, runs: [[HOUR, 5 * HOUR]] },
      ],
      [quotaFact('a', 4), quotaFact('a', 2, 4 * HOUR)],
    );
    expect((await ledger.usage({ by: 'user' })).rows).toMatchObject([
      { key: 'late', hours: 12, borrowedHours: 3 },
      { key: 'early', hours: 6, borrowedHours: 0 },
    ]);
    const { rows } = await ledger.usage({ to: START + 5 * HOUR, filter: { flavor: ['h100'] } });
    expect(rows).toMatchObject([{ key: 'a', hours: 18, quotaHours: 18 }]);
  });

  it('prices each flavor, and names the hours that have no price', async () => {
    const { service, period } = await ledgerWith([
      { uid: 'dear', gpus: 2, runs: [[0, HOUR]] },
      { uid: 'unpriced', flavor: 'a100', gpus: 1, runs: [[0, HOUR]] },
    ]);
    const { total } = await service.usage({ ...period(), by: 'queue', daily: false }, [], {
      [GPU]: { byFlavor: { h100: 2.5 } },
    });
    expect(total).toMatchObject({ hours: 3, cost: 5, unpricedHours: 1 });
  });

  it('keeps two clusters apart, and counts a MultiKueue job once', async () => {
    const [manager, worker] = [KEY, { ...KEY, cluster: 'worker' }];
    const ledger = await ledgerWith(
      [{ uid: 'sent', gpus: 4, runs: [[0, HOUR]] }],
      [{ type: 'watched', since: START, manager: true, at: START }],
    );
    const onWorker: PastJob[] = [
      { uid: 'copy', gpus: 4, runs: [[0, HOUR]], copy: true },
      { uid: 'sent', gpus: 1, runs: [[0, HOUR]] },
    ];
    await ledger.record(onWorker.flatMap(factsOf), worker);
    const totalOf = async (...keys: (typeof KEY)[]) =>
      (await ledger.usage({ sources: keys.map((key) => sourceOf(key)) })).total.hours;
    expect([
      await totalOf(manager),
      await totalOf(worker),
      await totalOf(manager, worker),
      await totalOf(manager, manager),
    ]).toEqual([4, 5, 5, 4]);
  });

  it("shows a tenant nothing of another's, in a total or as a preemptor", async () => {
    const ledger = await ledgerWith(
      [
        {
          uid: 'victim',
          gpus: 2,
          runs: [
            [0, HOUR],
            [2 * HOUR, 3 * HOUR],
          ],
          preemptor: { by: 'bravo-uid', queue: 'bravo-cq' },
        },
        {
          uid: 'bravo-uid',
          namespace: 'bravo',
          queue: 'bravo-cq',
          user: 'bravo-user',
          team: 'bravo',
          gpus: 8,
          runs: [[HOUR, 2 * HOUR]],
        },
      ],
      [quotaFact('a', 1), quotaFact('bravo-cq', 8)],
    );
    const sources = [sourceOf(KEY, { scope: new Set(['alpha']) })];
    const answers = await Promise.all([
      ...['queue', 'namespace', 'user', 'label:team'].map((by) => ledger.usage({ sources, by })),
      ledger.preemptions({ sources }),
      ledger.preemptions({ sources, filter: { queue: ['bravo-cq'] } }),
      ledger.service.topJobs(ledger.period({ sources })),
      ledger.service.job(ledger.period({ sources }), 'bravo-uid'),
      ledger.service.deletedJobs(ledger.period({ sources }), { state: undefined, texts: [], words: ['job'] }),
    ]);
    expect(JSON.stringify(answers)).not.toContain('bravo');
    expect(answers).toMatchObject({
      0: { total: { hours: 4, lostHours: 2, jobs: 1, quotaHours: undefined } },
      4: { preemptions: [{ victim: { uid: 'victim' }, by: {}, lostHours: 2 }] },
      5: { total: 0 },
      7: undefined,
    });
    expect(await ledger.preemptions()).toMatchObject({
      preemptions: [
        {
          at: fromSeconds(START + HOUR),
          by: { name: 'job-bravo-uid', namespace: 'bravo', grantedBy: 'bravo-cq' },
        },
      ],
      pairs: [{ victim: 'a', by: 'bravo-cq', count: 1, lostHours: 2 }],
    });
  });

  it('ends work that went in a gap when it was last seen, and marks both', async () => {
    const { service, usage, period } = openLedger(await engine().create(), NOW);
    const [submitted, admitted] = factsOf({ uid: 'lost', gpus: 1, runs: [[0, DAY]] });
    const recovered = factsOf({ uid: 'found', gpus: 2, runs: [[3 * HOUR, 4 * HOUR]] }).at(-2)!;
    const back = START + 5 * HOUR;
    const later = [
      { ...recovered, late: true, at: back },
      { type: 'listed', uids: 'found', queues: [], at: back },
      { type: 'watched', since: back, at: NOW },
    ] as Timed[];
    const entries = [
      ...entriesOf([submitted!, admitted!], START + HOUR),
      ...later.map((fact, index) => ({ ...fact, order: 10 + index })),
    ];
    await service.write(KEY, { writer: 'test', now: NOW }, entries);
    expect((await usage()).gaps).toEqual([{ from: fromSeconds(START + HOUR), to: fromSeconds(back) }]);
    expect((await service.topJobs(period())).jobs).toMatchObject([
      { uid: 'found', hours: 2, estimated: undefined },
      { uid: 'lost', hours: 1, estimated: true },
    ]);
  });

  it('finds the work that a list lacks on every page of the jobs', async () => {
    const { service, period } = openLedger(await engine().create(), NOW);
    const uids = Array.from({ length: PAGE_ROWS + 2 }, (_, index) => `uid-${index}`);
    const gone = [uids[0]!, ...uids.slice(PAGE_ROWS - 1)];
    const admitted = uids.map(
      (uid) => factsOf({ uid, gpus: gone.includes(uid) ? 1 : 0, runs: [[0, DAY]] })[1]!,
    );
    const listed = { type: 'listed', uids: uids.filter((uid) => !gone.includes(uid)).join(' '), queues: [] };
    const back = START + 5 * HOUR;
    const later = [
      { ...listed, at: back },
      { type: 'watched', since: back, at: NOW },
    ] as Timed[];
    const entries = [...entriesOf(admitted, START + HOUR), ...later];
    await service.write(
      KEY,
      { writer: 'test', now: NOW },
      entries.map((fact, index) => ({ ...fact, order: index + 1 })),
    );
    const { jobs } = await service.topJobs(period());
    expect(jobs.map(({ uid, hours }) => [uid, hours]).sort()).toEqual(gone.map((uid) => [uid, 1]).sort());
  });

  it('corrects a packed day when a late change reaches back into it', async () => {
    const ledger = await ledgerWith([{ uid: 'known', gpus: 1, runs: [[0, HOUR]] }]);
    await ledger.upkeep('packing');
    const found = {
      ...factsOf({ uid: 'found', gpus: 2, runs: [[0, HOUR]] }).at(-2)!,
      at: NOW,
      late: true,
      order: 99,
    };
    await ledger.service.write(KEY, { writer: 'test', now: NOW }, [found]);
    expect((await ledger.usage()).total).toMatchObject({ hours: 3, jobs: 2 });
  });

  it('forgets what is older than the retention, and calls that time a gap', async () => {
    const address = await engine().create();
    const ledger = openLedger(address, NOW, 5);
    const jobs: PastJob[] = [
      {
        uid: 'old',
        user: 'former',
        gpus: 1,
        runs: [
          [0, HOUR],
          [2 * HOUR, 3 * HOUR],
        ],
      },
      { uid: 'across', gpus: 1, runs: [[4 * DAY, 6 * DAY]] },
    ];
    await ledger.service.write(KEY, { writer: 'test', now: START }, entriesOf(jobs.flatMap(factsOf), NOW));
    await ledger.upkeep('retention');
    expect((await rowsOf(address, ['jobs', 'evictions', 'accounts'])).join()).not.toMatch(
      /job-old|former|evictions/,
    );
    const { total, gaps } = await ledger.usage();
    expect([total.hours, gaps.map(({ to }) => toSeconds(to))]).toEqual([24, [NOW - 5 * DAY]]);
  });

  it('searches deleted work for text as it was typed', async () => {
    const { service, period } = await ledgerWith(
      ['a_b', 'axb', "o'clock"].map((uid) => ({ uid, gpus: 1, runs: [[0, 1]] })),
    );
    const find = async (word: string) =>
      (await service.deletedJobs(period(), { state: undefined, texts: [], words: [word] })).map(
        ({ uid }) => uid,
      );
    expect([await find('a_b'), await find('%'), await find("o'c")]).toEqual([['a_b'], [], ["o'clock"]]);
  });

  it('lets one server write at a time', async () => {
    const address = await engine().create();
    const entries = entriesOf(factsOf({ uid: 'once', gpus: 1, runs: [[0, HOUR]] }), NOW);
    const [one, other] = [openLedger(address, NOW), openLedger(address, NOW)];
    expect(await one.service.write(KEY, { writer: 'one', now: NOW }, entries)).toMatchObject({
      accepted: true,
    });
    const write = (now: number) => other.service.write(KEY, { writer: 'other', now }, entries);
    expect(await write(NOW + 14)).toEqual({ accepted: false, written: entries.length, tookOver: false });
    expect(await write(NOW + 15)).toMatchObject({ accepted: true, tookOver: true });
    expect((await one.usage()).total).toMatchObject({ hours: 1, jobs: 1 });
  });
}
