import { availableParallelism, cpus, totalmem } from 'node:os';
import path from 'node:path';
import { Command, Option } from 'commander';
import { wholeNumber } from '@/cli/options';
import { ENGINES } from '@/test/ledger/engines';
import { Report } from './figures';
import { measureForecasts } from './forecasts';
import { kueueShape } from './kueue-shape';
import { measureReports } from './ledger';
import { Load } from './load';
import { measureRecording } from './recording';
import { Run } from './run';
import type { Shape } from './shapes';
import { TARGETS } from './targets';
import { measureTraces } from './traces';
import { volcanoShape } from './volcano-shape';

const SHAPES = [kueueShape, volcanoShape];
const RUN_PARTS = ['quiet', 'crowd', 'blocking', 'browser', 'memory', 'soak', 'proxy', 'flood'] as const;
const PARTS = ['tenth', ...RUN_PARTS, 'recording', 'forecasts', 'reports', 'traces'] as const;
type Part = (typeof PARTS)[number];

interface Flags {
  workloads: number;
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

async function measure(
  shape: Shape,
  workloads: number,
  parts: readonly Part[],
  report: Report,
): Promise<Run['scale']> {
  const nodeFlags = flags.profile ? ['--cpu-prof', `--cpu-prof-dir=${fromCaller(flags.profile)}`] : [];
  const run = new Run(await Load.start(shape, workloads), report, nodeFlags);
  const isKueue = shape === kueueShape;
  const steps: Partial<Record<Part, () => Promise<void>>> = {
    quiet: () => run.quiet(),
    crowd: () => run.crowd(),
    blocking: () => run.blocking(),
    browser: () => run.browser(),
    memory: () => run.memory(isKueue && flags.peer ? fromCaller(flags.peer) : undefined),
    ...(isKueue && { soak: () => run.soak(flags.soakSeconds), flood: () => run.flood() }),
    proxy: () => run.behindProxy(),
  };
  try {
    await run.start();
    for (const [part, step] of Object.entries(steps)) if (parts.includes(part as Part)) await step();
    return run.scale;
  } finally {
    await run.stop();
  }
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

if (process.platform !== 'linux')
  throw new Error('The benchmark reads memory and processor time from /proc, so it needs Linux.');
console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node.js ${process.version}\n`,
);
const report = new Report();
for (const shape of SHAPES.filter(({ name }) => flags.scheduler.includes(name))) {
  const withLedgers = async (work: (load: Load, addresses: string[]) => Promise<void>): Promise<void> => {
    const load = await Load.start(shape, flags.workloads);
    await withDatabases((addresses) => work(load, addresses)).finally(() => load.plane.stop());
  };
  if (flags.only.includes('recording')) await withLedgers((load, all) => measureRecording(load, all, report));
  if (flags.only.includes('forecasts') && shape === kueueShape)
    await withLedgers((load, [sqlite = '']) => measureForecasts(load, sqlite, report));
  if (!RUN_PARTS.some((part) => flags.only.includes(part))) continue;
  const tenth = flags.only.includes('tenth')
    ? await measure(shape, flags.workloads / 10, ['quiet'], report)
    : undefined;
  const full = await measure(shape, flags.workloads, flags.only, report);
  if (!tenth || !flags.only.includes('quiet')) continue;
  report.add(
    shape.name,
    'CPU per change at ten times the load',
    full.cpu / tenth.cpu,
    TARGETS.cpuAtTenTimes,
    { '# ms': full.cpu, 'a tenth # ms': tenth.cpu },
  );
  report.add(
    shape.name,
    'Memory at ten times the load',
    full.memory / tenth.memory,
    TARGETS.memoryAtTenTimes,
    { '# MB': full.memory, 'a tenth # MB': tenth.memory },
  );
}
if (flags.only.includes('reports')) {
  const measureEach = async (addresses: string[]): Promise<void> => {
    for (const address of addresses) await measureReports(address, flags.pastJobs, report);
  };
  await (flags.database ? measureEach(flags.database) : withDatabases(measureEach));
}
if (flags.only.includes('traces') && flags.traces) await measureTraces(fromCaller(flags.traces), report);
process.exit(report.missed > 0 ? 1 : 0);
