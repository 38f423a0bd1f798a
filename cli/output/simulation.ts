import { formatDuration } from '@/lib/client/format';
import { csvLine } from '@/lib/model/common/csv';
import { remembered } from '@/lib/model/common/intern';
import { formatFigure, formatNumber, isMeasuredInBytes, listed, plural } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { JobReport, Report } from '@/lib/simulator/report';
import { table } from './formats';

const GIB = 2 ** 30;
const SHOWN_CAUSES = 10;
const BAR_WIDTH = 30;

const wait = (seconds: number | null): string => (seconds === null ? '-' : formatDuration(seconds * 1000));
const percent = (share: number | null): string => (share === null ? '-' : `${(100 * share).toFixed(1)}%`);

function hoursOf(resource: string, hours: number): string {
  return isMeasuredInBytes(resource, 0) ? `${formatNumber(hours / GIB)} GiB` : formatNumber(hours);
}

export function progressBar(percentDone: number, jobs: number): string {
  const bar = '#'.repeat(Math.floor((percentDone * BAR_WIDTH) / 100)).padEnd(BAR_WIDTH, '-');
  return `[${bar}] ${percentDone}% of ${plural(jobs, 'job')}`;
}

export function jobLines({ jobs, forecasts }: Report): string[] {
  const heading = [
    'name',
    'submitted',
    'started',
    'finished',
    ...(forecasts ? ['wait_p10', 'wait_p50', 'wait_p90'] : []),
  ];
  const rows = jobs.map(({ name, submitted, started, finished, forecast }) => [
    ...[name, submitted, started, finished],
    ...(forecasts ? [forecast?.p10, forecast?.p50, forecast?.p90] : []),
  ]);
  return [heading, ...rows].map((cells) => csvLine(cells).trimEnd());
}

export function summaryLines({ from, to, queues, jobs, forecasts }: Report): string[] {
  const waits = queues.map(
    ({ queue, jobs: count, neverStart, preemptions, waitSeconds: { mean, p50, p90, max } }) => [
      queueLabel(queue),
      ...[count, neverStart, preemptions].map(formatNumber),
      ...[mean, p50, p90, max].map(wait),
    ],
  );
  const use = queues.flatMap(({ queue, resources }) =>
    resources.map(({ resource, quota, hours, lostHours, utilisation }) => [
      ...[queueLabel(queue), resource, formatFigure(resource, quota), percent(utilisation)],
      ...[hoursOf(resource, hours), hoursOf(resource, lostHours)],
    ]),
  );
  const started = jobs.filter((job) => job.started).length;
  const score = forecasts?.scored
    ? `Of ${plural(forecasts.scored, 'job')} that waited and had a forecast, ${percent(forecasts.withinRange / forecasts.scored)} started within its range.`
    : 'No job that waited had a forecast.';
  return [
    `${formatNumber(started)} of ${plural(jobs.length, 'job')} started, from ${from} to ${to}.`,
    '',
    ...table([
      ['QUEUE', 'JOBS', 'NEVER-START', 'PREEMPTIONS', 'WAIT-MEAN', 'WAIT-P50', 'WAIT-P90', 'WAIT-MAX'],
      ...waits,
    ]),
    '',
    ...table([['QUEUE', 'RESOURCE', 'QUOTA', 'UTILISATION', 'HOURS', 'LOST-HOURS'], ...use]),
    ...(forecasts ? ['', score] : []),
  ];
}

/** The jobs that never start, by their cause, the most frequent first. */
export function neverStartLines({ jobs }: Report): string[] {
  const stuck = jobs.filter(({ started }) => !started);
  if (stuck.length === 0) return [];
  const byCause = new Map<string, JobReport[]>();
  for (const job of stuck) remembered(byCause, job.neverStarts ?? '', () => []).push(job);
  const causes = [...byCause].sort(([, a], [, b]) => b.length - a.length);
  return [
    `warning: ${plural(stuck.length, 'job never starts', 'jobs never start')}:`,
    ...causes.slice(0, SHOWN_CAUSES).map(([cause, some]) => {
      const names = some.slice(0, 3).map(({ name, line }) => `${name} (line ${line})`);
      return `  ${listed(names, 3, some.length)}: ${cause}`;
    }),
    ...(causes.length > SHOWN_CAUSES
      ? [`  and ${plural(causes.length - SHOWN_CAUSES, 'other cause')}. -o json gives each job's.`]
      : []),
  ];
}
