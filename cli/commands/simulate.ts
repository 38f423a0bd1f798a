import { type Command, Option } from 'commander';
import { LIMITS } from '@/lib/model/common/limits';
import { SetupError } from '@/lib/model/common/setup-error';
import { DATE_ORDERS, type DateOrder } from '@/lib/sheets/times';
import { Failure } from '../failure';
import { timeZone } from '../ledger-options';
import { nonEmpty } from '../options';
import { printData } from '../output/formats';
import { jobLines, neverStartLines, progressBar, summaryLines } from '../output/simulation';
import { note, progress, sayAll } from '../output/terminal';

const MARKS = { point: '.', comma: ',' } as const;

interface SimulateFlags {
  queues: string;
  jobs: string;
  forecasts?: boolean;
  timeZone?: string;
  dateOrder?: DateOrder;
  decimalMark?: keyof typeof MARKS;
  output: 'table' | 'csv' | 'json';
}

async function simulate(flags: SimulateFlags): Promise<void> {
  if (flags.queues === '-' && flags.jobs === '-')
    throw new Failure('usage', 'Only one of --queues and --jobs can be standard input.');
  // Loaded on demand, so that the other commands start quickly.
  const [{ readFileOrPipe }, { readQueues }, { readJobs }, { replay }] = await Promise.all([
    import('@/lib/sheets/file'),
    import('@/lib/simulator/queues-file'),
    import('@/lib/simulator/jobs-file'),
    import('@/lib/simulator/report'),
  ]);
  const queues = readQueues(await readFileOrPipe('--queues', flags.queues, LIMITS.simulatedQueuesBytes));
  const file = await readFileOrPipe('--jobs', flags.jobs, LIMITS.simulatedJobsBytes);
  progress('Reading the jobs');
  const decimalMark = flags.decimalMark && MARKS[flags.decimalMark];
  const { jobs, warnings } = readJobs(file, queues, { ...flags, decimalMark });
  const doubts = [...queues.warnings, ...warnings];
  note(...doubts.map((doubt) => `warning: ${doubt}`));

  let shown: number | undefined;
  const showProgress = (share: number): void => {
    const percent = Math.floor(100 * share);
    if (percent !== shown) progress(progressBar((shown = percent), jobs.length));
  };
  showProgress(0);
  const report = replay(queues, jobs, { forecasts: flags.forecasts, progress: showProgress });
  if (flags.output === 'json') await printData('json', report);
  else sayAll(flags.output === 'csv' ? jobLines(report) : summaryLines(report));
  note(...neverStartLines(report));
}

export function registerSimulate(program: Command): void {
  program
    .command('simulate')
    .description('replay a CSV of jobs against Kueue YAML, with no cluster')
    .requiredOption('--queues <file>', 'Kueue YAML, as documents or a List; - is standard input', nonEmpty)
    .requiredOption(
      '--jobs <file>',
      'a CSV with name, namespace, queue, submitted, run_seconds and a column for each resource; - is standard input',
      nonEmpty,
    )
    .option('--forecasts', 'also forecast each wait as its job arrives, which takes far longer')
    .option('--time-zone <zone>', 'for times that name none; otherwise UTC', timeZone)
    .addOption(
      new Option('--date-order <order>', 'for 01/02/2027, where no other date shows it').choices(DATE_ORDERS),
    )
    .addOption(
      new Option('--decimal-mark <mark>', 'for 1.234, where no other number shows it').choices(
        Object.keys(MARKS),
      ),
    )
    .addOption(
      new Option('-o, --output <format>', 'a summary of each queue, each job, or both')
        .choices(['table', 'csv', 'json'])
        .default('table'),
    )
    .action((flags: SimulateFlags) =>
      simulate(flags).catch((error: unknown) => {
        throw error instanceof SetupError ? new Failure('usage', error.message, [error.nextStep]) : error;
      }),
    );
}
