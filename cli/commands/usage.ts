import { type Command, Option } from 'commander';
import { formatDuration } from '@/lib/client/format';
import { formatNumber } from '@/lib/model/common/words';
import { NONE, type Usage, type UsageFigures } from '@/lib/model/ledger/usage';
import { usageCsv } from '@/lib/model/ledger/usage-csv';
import { withApi, withLedgerOptions } from '../backend';
import type { Api } from '../backend/api';
import { Failure } from '../failure';
import { pricesOption } from '../ledger-options';
import { nonEmpty, repeated } from '../options';
import { isData, printCsv, printData, table } from '../output/formats';
import { caveatsOf, formatDecimal, formatHours, periodOf, unitOf } from '../output/report';
import { note, say } from '../output/terminal';
import { referenceTo } from '../queue-names';
import { type PeriodFlags, periodQuery, withPeriodOptions } from './period';
import { printJobExport } from './usage-jobs';

interface UsageFlags extends PeriodFlags {
  by?: string;
  jobs?: boolean;
  flavor?: string[];
  user?: string[];
  selector?: string;
}

const wait = (seconds: number | null): string => (seconds === null ? '-' : formatDuration(seconds * 1000));

function usageLines(usage: Usage, headers: boolean): string[] {
  const { by, rows, total, currency } = usage;
  const columns: Record<string, (figures: UsageFigures) => string> = {
    HOURS: ({ hours }) => formatHours(usage, hours),
    BORROWED: ({ borrowedHours }) => formatHours(usage, borrowedHours),
    LOST: ({ lostHours }) => formatHours(usage, lostHours),
    'OF-QUOTA': ({ hours, quotaHours }) => (quotaHours ? `${Math.round((100 * hours) / quotaHours)}%` : '-'),
    JOBS: ({ jobs }) => formatNumber(jobs),
    'WAIT-P50': ({ waitSeconds }) => wait(waitSeconds.p50),
    'WAIT-P90': ({ waitSeconds }) => wait(waitSeconds.p90),
    ...(currency && {
      [`COST-${currency}`]: ({ cost = 0, unpricedHours }) =>
        formatDecimal(cost, 2) + (unpricedHours ? '+' : ''),
    }),
  };
  const line = (key: string, figures: UsageFigures): string[] => [
    key,
    ...Object.values(columns).map((cell) => cell(figures)),
  ];
  const body = rows.map((row) =>
    line(row.key && by === 'queue' ? referenceTo(row.key) : (row.key ?? NONE), row),
  );
  const heading = [by.replace('label:', '').toUpperCase(), ...Object.keys(columns)];
  return table(headers ? [heading, ...body, line('TOTAL', total)] : body);
}

async function showUsage(api: Api, words: string[], flags: UsageFlags): Promise<void> {
  const { output, by, flavor, user, selector: label } = flags;
  const filter = { by, label, flavor: flavor?.join(), user: user?.join() };
  if (flags.jobs && output && output !== 'csv') throw new Failure('usage', '--jobs prints only CSV.');
  const query = { ...(await periodQuery(api, words, flags)), ...filter };
  if (flags.jobs) return printJobExport(api, query);
  const usage = await api.get<Usage>('usage', query);
  if (isData(output)) await printData(output, usage);
  else if (output === 'csv') printCsv(usageCsv(usage));
  else if (usage.rows.length > 0) say(...usageLines(usage, flags.headers));
  const { unpricedHours } = usage.total;
  const unit = output ? `Hours of ${usage.resource} in base units` : `In ${unitOf(usage)}`;
  note(
    usage.rows.length > 0
      ? `${unit}, ${periodOf(usage)}. This is quota held, not how busy the hardware was.`
      : `No work that held ${usage.resource} is recorded ${periodOf(usage)}.`,
    ...(unpricedHours
      ? [
          `warning: The cost leaves out ${formatHours(usage, unpricedHours)} ${unitOf(usage)} in flavors without a price.`,
        ]
      : []),
    ...caveatsOf(usage),
  );
}

export function registerUsage(program: Command): void {
  const list = (value: string, earlier: string[] = []): string[] => repeated(value, earlier);
  const command = withPeriodOptions(program.command('usage').description('report who held how much quota'))
    .option(
      '--by <what>',
      'queue, namespace, flavor, user, day, cluster or label:KEY; otherwise queue',
      nonEmpty,
    )
    .option('--flavor <name>', 'only this flavor; it can repeat', list)
    .option('--user <name>', "only this user's work; it can repeat", list)
    .option(
      '-l, --selector <labels>',
      'only work with these of the kept labels, such as team=vision',
      nonEmpty,
    )
    .addOption(
      new Option('--jobs', 'print each job as CSV instead, for sluice simulate').conflicts([
        'by',
        'resource',
        'headers',
      ]),
    )
    .addOption(pricesOption());
  withLedgerOptions(command).action((words: string[], flags: UsageFlags) =>
    withApi(command, (api) => showUsage(api, words, flags)),
  );
}
