import { availableParallelism, cpus, totalmem } from 'node:os';
import path from 'node:path';
import { Command, Option } from 'commander';
import { wholeNumber } from '@/cli/options';
import { ENGINES } from '@/test/ledger/engines';
import { measureDemo } from './demo';
import { measureForecasts } from './forecasts';
import { measureHuge } from './huge';
import { kueueShape } from './kueue-shape';
import { measureReports } from './ledger';
import { Load } from './load';
import { LOAD_PARTS, measureLast, measureRepeated } from './parts';
import { compareSizes } from './quiet';
import { measureRecording } from './recording';
import { Report } from './report';
import { Run } from './run';
import type { Shape } from './shapes';
import { measureTraces } from './traces';
import { volcanoShape } from './volcano-shape';

const SHAPES = [kueueShape, volcanoShape];
const FULL_LOAD_PARTS = [...LOAD_PARTS, 'recording', 'forecasts'] as const;
const PARTS = ['tenth', ...FULL_LOAD_PARTS, 'huge', 'demo', 'reports', 'traces'] as const;
const RUNS = 3;
type Part = (typeof PARTS)[number];

interface Flags {
  workloads: number;
  runs?: number;
  scheduler: string[];
  only: Part[];
  soakSeconds: number;
  pastJobs: number;
  database?: string[];
  traces?: string;
  peer?: string;
  profile?: string;
}

const flags = new Command('npm run bench --')
  .option('--workloads <count>', 'the full load', wholeNumber(5_000, 500_000), 50_000)
  .option(
    '--runs <count>',
    `the runs to take the median of (default: ${RUNS}, and 1 of huge)`,
    wholeNumber(1, 99),
  )
  .addOption(
    new Option('--scheduler <names...>')
      .choices(SHAPES.map(({ name }) => name))
      .default(SHAPES.map(({ name }) => name)),
  )
  .addOption(new Option('--only <parts...>').choices(PARTS).default(PARTS))
  .option('--soak-seconds <seconds>', 'the length of the soak', wholeNumber(30, 1_500), 600)
  .option('--past-jobs <count>', 'the size of the past', wholeNumber(1_000, 50_000_000), 5_000_000)
  .option('--database <addresses...>', 'keep that past in these, for later runs')
  .option('--traces <folder>', 'job traces, to score the forecasts on')
  .option('--peer <program>', 'a KueueViz back end that is confined to loopback')
  .option('--profile <folder>', "write the server's CPU profiles there")
  .parse()
  .opts<Flags>();

const fromCaller = (file: string): string => path.resolve(process.env.INIT_CWD ?? '.', file);

const nodeFlags = flags.profile ? ['--cpu-prof', `--cpu-prof-dir=${fromCaller(flags.profile)}`] : [];
const report = new Report();

async function ifAsked<T>(label: string, part: Part, work: () => Promise<T>): Promise<T | undefined> {
  return flags.only.includes(part) ? report.attempt(label, part, work) : undefined;
}

/** Filling a load takes long, so all parts and runs share it. */
async function withLoad<T>(shape: Shape, workloads: number, work: (run: Run) => Promise<T>): Promise<T> {
  const load = await Load.start(shape, workloads);
  return work(new Run(load, report, nodeFlags)).finally(() => load.stop());
}

/** Gives `work` an empty database of each kind. */
async function withDatabases(work: (addresses: string[]) => Promise<void>): Promise<void> {
  const engines = await Promise.all(Object.values(ENGINES).map((start) => start()));
  try {
    await work(await Promise.all(engines.map((engine) => engine.create())));
  } finally {
    await Promise.all(engines.map((engine) => engine.stop()));
  }
}

async function measureScheduler(shape: Shape): Promise<void> {
  const isKueue = shape === kueueShape;
  const peer = isKueue && flags.peer ? fromCaller(flags.peer) : undefined;
  const plan = { parts: flags.only, runs: flags.runs ?? RUNS, soakSeconds: flags.soakSeconds, peer };
  const tenths = await ifAsked(shape.name, 'tenth', () =>
    withLoad(shape, flags.workloads / 10, (run) =>
      measureRepeated(run, { ...plan, parts: ['start', 'quiet'], isTenth: true }),
    ),
  );
  const measureFull = async (run: Run): Promise<void> => {
    const { load } = run;
    for (const [index, full] of (await measureRepeated(run, plan)).entries())
      if (full && tenths?.[index]) compareSizes(run, full, tenths[index]);
    const withLedgers = async (work: (addresses: string[]) => Promise<void>): Promise<void> => {
      await load.makeRoom(Infinity);
      await withDatabases(work);
    };
    if (isKueue)
      await ifAsked(load.label, 'forecasts', () =>
        withLedgers(([sqlite = '']) => measureForecasts(load, sqlite, report)),
      );
    await ifAsked(load.label, 'recording', () => withLedgers((all) => measureRecording(load, all, report)));
    await measureLast(run, plan);
  };
  if (FULL_LOAD_PARTS.some((part) => flags.only.includes(part)))
    await report.attempt(shape.name, 'full load', () => withLoad(shape, flags.workloads, measureFull));
  for (let done = 0; done < (flags.runs ?? 1); done++)
    await ifAsked(shape.name, 'huge', () => measureHuge(shape, flags.workloads, report, nodeFlags));
}

if (process.platform !== 'linux')
  throw new Error('The benchmark reads memory and processor time from /proc, so it needs Linux.');
console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node.js ${process.version}\n`,
);
for (const shape of SHAPES.filter(({ name }) => flags.scheduler.includes(name)))
  await measureScheduler(shape);
await ifAsked('demo', 'demo', () => measureDemo(report));
await ifAsked('ledger', 'reports', () => {
  const measureEach = async (addresses: string[]): Promise<void> => {
    for (const address of addresses) await measureReports(address, flags.pastJobs, report);
  };
  return flags.database ? measureEach(flags.database) : withDatabases(measureEach);
});
const { traces } = flags;
if (traces) await ifAsked('forecasts', 'traces', () => measureTraces(fromCaller(traces), report));
process.stdout.write(`${report.toString()}\n`, () => process.exit(report.missed.length > 0 ? 1 : 0));
