import type { TraceJob } from '@/lib/forecast/simulation';
import { shareAmounts } from '@/lib/model/common/quantity';
import { LIMITS } from '@/lib/model/common/limits';
import { SetupError } from '@/lib/model/common/setup-error';
import { isMeasuredInBytes, listed, plural } from '@/lib/model/common/words';
import { RUN_RECORDED, type RunRecorded } from '@/lib/model/ledger/job-export';
import type { InputFile } from '@/lib/sheets/file';
import { nameIn } from '@/lib/sheets/names';
import type { Mark } from '@/lib/sheets/numbers';
import { readSheet, type Row, type SheetForm } from '@/lib/sheets/sheet';
import { type DateOrder, timesIn } from '@/lib/sheets/times';
import { Numbers, resourceHeaded } from './amounts';
import type { Queues } from './queues-file';

export interface JobsSetting {
  /** For times that name none. Otherwise UTC, so that every machine reads a file alike. */
  timeZone?: string | undefined;
  dateOrder?: DateOrder | undefined;
  decimalMark?: Mark | undefined;
}

export interface ListedJob extends Omit<TraceJob, 'queue'> {
  line: number;
  namespace: string;
  /** The name of a queue in the namespace. */
  queue: string;
  recorded: RunRecorded;
}

const FORM: SheetForm<string> = {
  columns: {
    name: /^(job|workload)?name$/,
    namespace: /^namespace$/,
    queue: /^(local)?queue(name)?$/,
    submitted: /^(submitted(at|utc)?|submit(time)?|submissiontime)$/,
    run_seconds: /^(run(time)?|duration)(in)?(s|secs?|seconds)$/,
    user: /^user(name)?$/,
    priority: /^priority(class)?$/,
    limit_seconds: /^(time)?limit(in)?(s|secs?|seconds)$/,
    run_recorded: /^runrecorded$/,
    cluster: /^cluster$/,
  },
  required: [['name'], ['namespace'], ['queue'], ['submitted'], ['run_seconds']],
  texts: ['name', 'user'],
  example: 'name,namespace,queue,submitted,run_seconds,cpu',
  maxRows: LIMITS.simulatedJobs,
  counts: 'line',
};
const MAX_PRIORITY = 2 ** 31 - 1;
const LEAST_LIKELY_BYTES = 2 ** 16;

function priorityIn(row: Row<string>, numbers: Numbers, priorityOf: Queues['priorityOf']): number {
  const cell = row.cells.priority ?? '';
  if (!cell) return 0;
  const digits = cell.replace(/^[-−+]/, '');
  const size = numbers.count(row, 'priority', digits);
  const priority = size === undefined ? priorityOf(cell.toLowerCase()) : /^[-−]/.test(cell) ? 0 - size : size;
  if (
    priority !== undefined &&
    Number.isInteger(priority) &&
    priority <= MAX_PRIORITY &&
    priority >= -MAX_PRIORITY - 1
  )
    return priority;
  return row.refuse(
    'priority',
    'is neither a priority nor a class in --queues',
    'Type a whole number, or add the class.',
  );
}

function recordedIn(row: Row<string>): RunRecorded {
  const cell = row.cells.run_recorded?.toLowerCase() || 'whole';
  return (
    RUN_RECORDED.find((one) => one === cell) ??
    row.refuse('run_recorded', 'is not known', `Type ${RUN_RECORDED.join(' or ')}.`)
  );
}

/** What is read as written, and may not be meant so. */
function doubtsOf(jobs: ListedJob[], rows: Row<string>[], resources: string[]): string[] {
  const clusters = [...new Set(rows.flatMap(({ cells }) => cells.cluster || []))];
  const partial = jobs.filter(({ recorded }) => recorded === 'part').length;
  const tiny = resources
    .filter((resource) => isMeasuredInBytes(resource, 0))
    .flatMap((resource) => {
      const job = jobs.find(({ requests }) => (requests[resource] ?? Infinity) < LEAST_LIKELY_BYTES);
      return job
        ? `line ${job.line} asks for ${plural(job.requests[resource] ?? 0, 'byte')} of ${resource}. For other units, add a suffix such as Gi`
        : [];
    });
  return [
    ...tiny,
    clusters.length > 1 &&
      `the jobs of ${listed(clusters)} are replayed as if in one cluster. Export with --cluster`,
    partial > 0 &&
      `${plural(partial, 'job')} had not run to the end when exported, so the replay ends such work too early`,
  ].filter((doubt) => doubt !== false);
}

/** Throws a SetupError that names the line at fault. */
export function readJobs(
  file: InputFile,
  queues: Pick<Queues, 'resources' | 'priorityOf'>,
  { timeZone, dateOrder, decimalMark }: JobsSetting = {},
): { jobs: ListedJob[]; warnings: string[] } {
  const further = (heading: string): string | undefined =>
    resourceHeaded(file.name, heading, queues.resources);
  const sheet = readSheet(file, { ...FORM, further });
  const resources = [...sheet.headings.keys()]
    .filter((column) => !Object.hasOwn(FORM.columns, column))
    .sort();
  if (sheet.rows.length === 0)
    throw new SetupError(`${file.name} has no jobs.`, 'Add a line for each below the headings.');
  if (resources.length === 0)
    throw new SetupError(
      `${file.name} has no column for a resource.`,
      `Add one, such as ${queues.resources[0] ?? 'cpu'}.`,
    );
  const numbers = new Numbers(sheet, resources, decimalMark);
  const amounts = resources.map((resource) => [resource, numbers.amountsOf(file.name, resource)] as const);
  const saysUtc = /utc/i.test(sheet.headings.get('submitted') ?? '');
  const timeIn = timesIn(sheet, 'submitted', { timeZone: (!saysUtc && timeZone) || 'UTC', dateOrder });
  let hasZoneless = false;

  const jobs = sheet.rows.map((row): ListedJob => {
    const { name, user, limit_seconds: limit } = row.cells;
    const namespace = nameIn(row, 'namespace') || row.refuse('namespace', '', "Type the job's namespace.");
    const queue =
      nameIn(row, 'queue') || row.refuse('queue', '', 'Type the name of a queue in its namespace.');
    const { seconds: submitted, zoneless } = timeIn(row);
    hasZoneless ||= zoneless;
    const recorded = recordedIn(row);
    const isUnknown = recorded === 'none' && !row.cells.run_seconds;
    const limitSeconds = limit ? numbers.seconds(row, 'limit_seconds') : undefined;
    if (limitSeconds === 0) row.refuse('limit_seconds', 'allows no time', 'Leave it empty for no limit.');
    const requests = amounts.map(([resource, amountIn]) => [resource, amountIn(row)] as const);
    return {
      line: row.number,
      name: name || row.refuse('name', '', 'Give each job a name.'),
      namespace,
      queue,
      user: user || undefined,
      priority: priorityIn(row, numbers, queues.priorityOf),
      submitted,
      runSeconds: isUnknown ? 0 : numbers.seconds(row, 'run_seconds'),
      limitSeconds,
      // A run time that someone has filled in is taken at its word.
      recorded: recorded === 'none' && !isUnknown ? 'whole' : recorded,
      requests: shareAmounts(Object.fromEntries(requests.filter(([, amount]) => amount > 0))),
    };
  });
  const doubts = doubtsOf(jobs, sheet.rows, resources);
  if (hasZoneless && !timeZone && !saysUtc)
    doubts.push('times without a zone are read as UTC. For another zone, give --time-zone');
  return { jobs, warnings: [...sheet.warnings, ...doubts.map((doubt) => `${file.name}: ${doubt}`)] };
}
