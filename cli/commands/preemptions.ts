import type { Command } from 'commander';
import { type CsvCell, csvLine } from '@/lib/model/common/csv';
import { LIMITS } from '@/lib/model/common/limits';
import { formatNumber, plural } from '@/lib/model/common/words';
import type { Preemption, Preemptions } from '@/lib/model/ledger/preemptions';
import { withApi, withLedgerOptions } from '../backend';
import type { Api } from '../backend/api';
import { wholeNumber } from '../options';
import { isData, printCsv, printData, table } from '../output/formats';
import { jobReference, preemptorOf } from '../output/job';
import { caveatsOf, formatHours, instantIn, periodOf, unitOf } from '../output/report';
import { note, say } from '../output/terminal';
import { referenceTo } from '../queue-names';
import { type PeriodFlags, periodQuery, withPeriodOptions } from './period';

type PreemptionFlags = PeriodFlags & { limit?: number };

const HEADING = ['WHEN', 'VICTIM', 'QUEUE', 'BY', 'LOST', 'REASON'];
const JOB_FIELDS = ['uid', 'namespace', 'kind', 'name', 'queue', 'grantedBy', 'user'] as const;

function preemptionLines(report: Preemptions, headers: boolean): string[] {
  const rows = report.preemptions.map((one) => [
    `${one.estimated ? 'by ' : ''}${instantIn(report, one.at)}`,
    jobReference(one.victim),
    referenceTo(one.victim.grantedBy ?? one.victim.queue),
    preemptorOf(one),
    formatHours(report, one.lostHours),
    one.reason,
  ]);
  return table(headers ? [HEADING, ...rows] : rows);
}

function preemptionsCsv({ preemptions, resource, generatedUntil }: Preemptions): string {
  const columns: [string, (one: Preemption) => CsvCell][] = [
    ['at', ({ at }) => at],
    ['estimated', ({ estimated = false }) => estimated],
    ['cluster', ({ victim }) => victim.cluster],
    ...(['victim', 'by'] as const).flatMap((side) =>
      JOB_FIELDS.map((field): (typeof columns)[number] => [`${side}.${field}`, (one) => one[side]?.[field]]),
    ),
    ['reason', ({ reason }) => reason],
    ['lostHours', ({ lostHours }) => lostHours],
    ['resource', () => resource],
    ['generatedUntil', () => generatedUntil],
  ];
  const rows = preemptions.map((one) => columns.map(([, cell]) => cell(one)));
  return [columns.map(([name]) => name), ...rows].map(csvLine).join('');
}

async function showPreemptions(api: Api, words: string[], flags: PreemptionFlags): Promise<void> {
  const { output, limit } = flags;
  const report = await api.get<Preemptions>('preemptions', {
    ...(await periodQuery(api, words, flags)),
    limit,
  });
  const { preemptions, total, lostHours, notices } = report;
  if (isData(output)) await printData(output, report);
  else if (output === 'csv') printCsv(preemptionsCsv(report));
  else if (total > 0) say(...preemptionLines(report, flags.headers));
  note(
    total > 0
      ? `${plural(total, 'preemption')} ${periodOf(report)}. The victims had held ${formatHours(report, lostHours)} ${unitOf(report)} as quota since their admission.`
      : `No preemption is recorded ${periodOf(report)}.`,
    ...(total > preemptions.length
      ? [
          `warning: Only the newest ${formatNumber(preemptions.length)} are listed. For the others, give an earlier --to.`,
        ]
      : []),
    ...notices.map(({ message }) => message),
    ...caveatsOf(report),
  );
}

export function registerPreemptions(program: Command): void {
  const command = withPeriodOptions(
    program.command('preemptions').description('list who displaced whom, and the hours lost'),
  ).option(
    '--limit <number>',
    `the most to list; otherwise ${LIMITS.pageSize}`,
    wholeNumber(1, LIMITS.pageSize),
  );
  withLedgerOptions(command).action((words: string[], flags: PreemptionFlags) =>
    withApi(command, (api) => showPreemptions(api, words, flags)),
  );
}
