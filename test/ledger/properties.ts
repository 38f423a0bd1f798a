import fc from 'fast-check';
import type { KyselyPlugin } from 'kysely';
import { expect, it } from 'vitest';
import { SourceWriter } from '@/lib/ledger/database/writer';
import { DAY } from '@/lib/ledger/entries';
import type { UsageFigures } from '@/lib/model/ledger/usage';
import { type Engine, rowsOf, withDatabase } from './engines';
import { openLedger } from './open';
import { entriesOf, factsOf, HOUR, KEY, type PastJob, quotaFact, sourceOf, START } from './past';

const SEED = Number(process.env.SLUICE_TEST_SEED ?? 16);
const SPAN = 14 * DAY;
const NOW = START + SPAN;
const ZONES = ['UTC', 'Europe/Oslo', 'America/Santiago', 'Australia/Lord_Howe', 'Asia/Kathmandu'];
const GROUPINGS = ['queue', 'namespace', 'flavor', 'user', 'day', 'cluster', 'label:team'];
const QUOTA = { a: 4, b: 8 };

// Whole hours often fall on the ends of days and periods, where mistakes are made.
const seconds = (hours: number) =>
  fc.oneof(
    fc.integer({ min: 0, max: hours }).map((count) => count * HOUR),
    fc.integer({ min: 0, max: hours * HOUR }),
  );

const anyJobs = fc
  .array(
    fc.record({
      queue: fc.constantFrom('a', 'b'),
      namespace: fc.constantFrom('alpha', 'bravo'),
      user: fc.constantFrom('', 'ci', '=1+1'),
      flavor: fc.constantFrom('h100', 'a100'),
      team: fc.constantFrom(undefined, 'vision', 'speech'),
      service: fc.constantFrom(undefined, undefined, undefined, 'api'),
      gpus: fc.constantFrom(0.5, 1, 2, 8),
      created: seconds(100),
      steps: fc.array(fc.tuple(seconds(10), seconds(60)), { minLength: 1, maxLength: 3 }),
    }),
    { minLength: 5, maxLength: 40, size: 'max' },
  )
  .map((jobs) =>
    jobs.map(({ steps, ...job }, index): PastJob => {
      let time = job.created;
      return {
        ...job,
        uid: `${index}`,
        runs: steps.map(([wait, run]) => [(time += wait), (time += run + 1)]),
      };
    }),
  );

const factsIn = (jobs: PastJob[]) => [
  ...Object.entries(QUOTA).map(([id, gpus]) => quotaFact(id, gpus)),
  ...jobs.flatMap(factsOf),
];

/** Worked out from the runs alone, with none of the ledger's code. */
function expected(jobs: PastJob[], from: number, to: number) {
  const runs = jobs.flatMap((job) =>
    job.runs.map(([since, until], index) => ({
      ...job,
      since,
      until,
      wait: since - (job.runs[index - 1]?.[1] ?? job.created!),
      preempted: index < job.runs.length - 1,
    })),
  );
  const sum = (values: number[]) => values.reduce((a, b) => a + b, 0) / HOUR;
  const within = runs.filter(({ since, until }) => since < to && until > from && from < to);
  const edges = [...new Set([from, to, ...runs.flatMap(({ since, until }) => [since, until])])]
    .filter((time) => time >= from && time <= to)
    .sort((a, b) => a - b);
  const beyondQuota = edges.slice(1).flatMap((end, index) =>
    Object.entries(QUOTA).flatMap(([queue, quota]) =>
      ['h100', 'a100'].map((flavor) => {
        const holding = runs.filter(
          (run) => run.queue === queue && run.flavor === flavor && run.since < end && run.until >= end,
        );
        return (
          Math.max(0, holding.reduce((total, { gpus }) => total + gpus, 0) - quota) * (end - edges[index]!)
        );
      }),
    ),
  );
  const waits = within
    .filter(({ since }) => since >= from)
    .map(({ wait }) => wait)
    .sort((a, b) => a - b);
  const rank = (share: number) => waits[Math.ceil(waits.length * share) - 1] ?? null;
  const lost = runs.filter(({ preempted, until }) => preempted && until >= from && until < to);
  return {
    hours: expect.closeTo(
      sum(within.map(({ gpus, since, until }) => gpus * (Math.min(until, to) - Math.max(since, from)))),
      6,
    ),
    borrowedHours: expect.closeTo(sum(beyondQuota), 6),
    lostHours: expect.closeTo(sum(lost.map(({ gpus, since, until }) => gpus * (until - since))), 6),
    jobs: new Set(within.map(({ service, uid }) => service ?? uid)).size,
    waitSeconds: { p50: rank(0.5), p90: rank(0.9) },
  };
}

function expectSum(parts: UsageFigures[], whole: UsageFigures) {
  for (const figure of ['hours', 'borrowedHours', 'lostHours'] as const)
    expect(
      parts.reduce((sum, part) => sum + part[figure]!, 0),
      figure,
    ).toBeCloseTo(whole[figure]!, 6);
}

export function propertyCases(engine: () => Engine) {
  it('gives the sums of the runs, in every grouping and any split of any period, packed or not', async () => {
    const ledger = openLedger(await engine().create(), NOW);
    let clusters = 0;
    const cuts = fc.array(seconds(SPAN / HOUR), { minLength: 2, maxLength: 4 });
    const property = fc.asyncProperty(
      anyJobs,
      cuts,
      fc.constantFrom(...ZONES),
      fc.boolean(),
      async (jobs, cuts, timeZone, packed) => {
        const key = { ...KEY, cluster: `${clusters++}` };
        await ledger.record(factsIn(jobs), key);
        if (packed) await ledger.upkeep('packing', key);
        const times = cuts.toSorted((a, b) => a - b);
        const usage = (from: number, to: number, by = 'queue', daily = false) =>
          ledger.usage({ sources: [sourceOf(key)], from: START + from, to: START + to, timeZone, by, daily });
        const [from, to] = [times[0]!, times.at(-1)!];
        for (const [index, by] of GROUPINGS.entries()) {
          const { rows, total } = await usage(from, to, by, index % 2 === 0);
          expect(total, by).toMatchObject(expected(jobs, from, to));
          expectSum(rows, total);
          if (total.daily) expect(total.daily.reduce((a, b) => a + b, 0)).toBeCloseTo(total.hours, 6);
        }
        for (const { key: queue, ...row } of (await usage(from, to)).rows)
          expect(row).toMatchObject(
            expected(
              jobs.filter((job) => job.queue === queue),
              from,
              to,
            ),
          );
        const parts = await Promise.all(times.slice(1).map((end, index) => usage(times[index]!, end)));
        expectSum(
          parts.map(({ total }) => total),
          (await usage(from, to)).total,
        );
        const top = await ledger.service.topJobs(
          ledger.period({ sources: [sourceOf(key)], from: START + from, to: START + to }),
        );
        expect(top.total).toBe(expected(jobs, from, to).jobs);
        expect(top.jobs.reduce((sum, { hours }) => sum + hours, 0)).toEqual(expected(jobs, from, to).hours);
      },
    );
    await fc.assert(property, { seed: SEED, numRuns: 25 });
  });

  it('has the same rows whatever is sent twice, and however it is cut into batches', async () => {
    const [jobs] = fc.sample(anyJobs, { seed: SEED, numRuns: 1 }) as [PastJob[]];
    const entries = entriesOf(factsIn(jobs), NOW);
    const [clean, cut] = [await engine().create(), await engine().create()];
    await openLedger(clean, NOW).record(factsIn(jobs));
    const { service } = openLedger(cut, NOW);
    const steps = fc.sample(fc.tuple(fc.nat(5), fc.integer({ min: 1, max: 9 })), {
      seed: SEED,
      numRuns: entries.length,
    });
    for (let done = 0, turn = 0; done < entries.length; turn++) {
      const [back, ahead] = steps[turn]!;
      // Each writer comes after the last one's lease has run out.
      const claim = { writer: `writer-${turn % 3}`, now: NOW + turn * 20 };
      await service.write(KEY, claim, entries.slice(Math.max(0, done - back), (done += ahead)));
    }
    expect(await rowsOf(cut)).toEqual(await rowsOf(clean));
    // A list after a restart brings each workload's last state again, under a new order.
    const listed = jobs.map((job) => ({ ...factsOf(job).at(-1)!, order: entries.length + 1 }));
    await service.write(KEY, { writer: 'restarted', now: NOW + DAY }, listed);
    expect(await rowsOf(cut)).toEqual(await rowsOf(clean));
  });

  it('has the same rows whichever statement fails', async () => {
    const [jobs] = fc.sample(anyJobs, { seed: SEED + 1, numRuns: 1 }) as [PastJob[]];
    const entries = entriesOf(factsIn(jobs), NOW);
    const [clean, broken] = [await engine().create(), await engine().create()];
    await openLedger(clean, NOW).record(factsIn(jobs));
    await openLedger(broken, NOW).service.write(KEY, { writer: 'test', now: NOW }, []);
    let [left, failures] = [0, 0];
    const failing: KyselyPlugin = {
      transformQuery: ({ node }) => node,
      transformResult: async ({ result }) => (left-- === 0 ? Promise.reject(new Error('cut off')) : result),
    };
    await withDatabase(broken, async (db) => {
      const half = Math.ceil(entries.length / 2);
      for (const batch of [entries.slice(0, half), entries.slice(half)]) {
        const write = () =>
          new SourceWriter(db.withPlugin(failing), 1).write({ writer: 'test', now: NOW }, batch);
        for (let step = 0; (left = step), !(await write().catch(() => false)); step++) failures++;
      }
    });
    expect(failures).toBeGreaterThan(20);
    expect(await rowsOf(broken)).toEqual(await rowsOf(clean));
  });
}
