import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { migrationsFor } from '@/lib/ledger/database/migrations';
import { type Engine, rowsOf } from './engines';
import { NOW, SCENE } from './formats/scene';
import { openLedger } from './open';
import { factsOf, HOUR, KEY, START } from './past';

export function formatCases(engine: () => Engine) {
  async function restore(version: string) {
    const [address, stem] = [await engine().create(), path.join(import.meta.dirname, 'formats', version)];
    if (engine().name === 'sqlite') writeFileSync(address, gunzipSync(readFileSync(`${stem}.sqlite.gz`)));
    else await engine().execute(address, readFileSync(`${stem}.postgres.sql`, 'utf8'));
    return address;
  }

  it.each(Object.keys(migrationsFor('sqlite')))(
    'opens a database of version %s whole, and adds to it',
    async (version) => {
      const { service, period, usage, preemptions } = openLedger(await restore(version), NOW);
      expect(await usage({ by: 'label:team' })).toMatchObject({
        gaps: [],
        rows: [
          { key: null, hours: 8, borrowedHours: 0, lostHours: 0, jobs: 1, waitSeconds: { p50: 30 } },
          {
            key: 'vision',
            hours: 6,
            borrowedHours: 3,
            lostHours: 2,
            jobs: 1,
            waitSeconds: { p90: 22 * HOUR },
          },
        ],
      });
      expect((await preemptions()).preemptions).toMatchObject([
        { victim: { user: 'ci' }, by: { name: 'job-urgent' }, lostHours: 2 },
      ]);
      const { job } = (await service.job(period(), 'victim'))!;
      expect(job.timeline.map(([kind]) => kind).join(' ')).toBe(
        'reserved admitted evicted reserved admitted finished',
      );
      const chart = await service.queuePast(period(), { queue: 'a', from: START, step: HOUR, steps: 2 });
      expect(chart?.points).toEqual([
        [3, 2, 2],
        [0, 1, 1],
      ]);

      const added = factsOf({ uid: 'new', gpus: 1, runs: [[0, HOUR]] }).map((fact, index) => ({
        ...fact,
        order: 1000 + index,
      }));
      await service.write(KEY, { writer: 'next', now: NOW + HOUR }, added);
      expect((await usage()).total).toMatchObject({ hours: 15, jobs: 3 });
    },
  );

  it('refuses a database of a newer release, and leaves it untouched', async () => {
    const address = await restore('0001');
    const running = openLedger(address, NOW);
    await running.usage();
    const before = await rowsOf(address, ['sources', 'jobs', 'periods', 'watches']);
    await engine().execute(address, "insert into sluice_migrations values ('9999', '2030-01-01')");
    for (const ledger of [running, openLedger(address, NOW + HOUR)]) {
      await expect(ledger.record(SCENE)).rejects.toThrow(
        /newer release .* \(schema 9999; this one knows up to \d+\)/,
      );
      await expect(ledger.usage()).rejects.toThrow(/newer release/);
    }
    await engine().execute(address, "delete from sluice_migrations where name = '9999'");
    expect(await rowsOf(address, ['sources', 'jobs', 'periods', 'watches'])).toEqual(before);
  });
}
