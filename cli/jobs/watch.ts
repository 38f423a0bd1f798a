import { LIMITS } from '@/lib/model/common/limits';
import type { Source } from '@/lib/model/common/schemas';
import { formatNumber } from '@/lib/model/common/words';
import { jobUidOf } from '@/lib/model/records';
import { type Query, viewName } from '@/lib/model/stream';
import type { Workload, WorkloadList } from '@/lib/model/workloads/workload';
import type { Api } from '../backend/api';
import { liveView } from '../backend/live-view';
import { noteChanges } from '../commands/watch';
import { Columns, isData, printData } from '../output/formats';
import { workloadReference } from '../output/job';
import { fill } from '../output/jsonpath';
import { note, sayAll, sayVerbatim } from '../output/terminal';
import { jobColumns, type JobOutput, type Layout } from './output';
import { gapInJobs, readWorkloads } from './read';

interface JobEvent {
  type: 'ADDED' | 'MODIFIED' | 'DELETED';
  workload: Workload;
}

/** What is worth a line. An age, a place in line and a forecast move all the time. */
function gistOf({ state, detail, queue, priority, why, replicas }: Workload): string {
  return JSON.stringify([state, detail, queue, priority, why?.code, replicas?.counts]);
}

/** A row leaves the list when it is deleted, and also when it ends or no longer matches. */
async function lastEvents(
  api: Api,
  left: Workload[],
  query: Query,
  keyOf: (one: Workload) => string,
): Promise<JobEvent[]> {
  const now = new Map<string, Workload>();
  for (let from = 0; from < left.length; from += LIMITS.filterValues) {
    const job = left
      .slice(from, from + LIMITS.filterValues)
      .map(jobUidOf)
      .join();
    const { workloads } = await readWorkloads(api, { job, collapse: query.collapse });
    for (const workload of workloads) now.set(keyOf(workload), workload);
  }
  return left.flatMap((was): JobEvent[] => {
    const workload = now.get(keyOf(was));
    if (!workload) return [{ type: 'DELETED', workload: was }];
    return gistOf(workload) === gistOf(was) ? [] : [{ type: 'MODIFIED', workload }];
  });
}

function printer(output: JobOutput, layout: Layout, headers: boolean): (events: JobEvent[]) => Promise<void> {
  const { format, template } = output;
  const { heading, row } = jobColumns(output, layout);
  const columns = new Columns();
  // The longest state, so that the columns hold still.
  columns.lines([heading.map((title) => (title === 'STATE' ? 'succeeded' : ''))]);
  const headings = headers ? [heading] : [];
  const cells = ({ type, workload }: JobEvent): string[] =>
    row(
      type === 'DELETED'
        ? { ...workload, left: 'deleted', why: undefined, forecast: undefined, position: undefined }
        : workload,
    );
  return async (events) => {
    if (isData(format)) for (const event of events) await printData(format, event, true);
    else if (template) for (const event of events) sayVerbatim(fill(template, event));
    else if (format === 'name') sayAll(events.map(({ workload }) => workloadReference(workload)));
    else sayAll(columns.lines([...headings.splice(0), ...events.map(cells)]));
  };
}

/** The list, then a line for each change, until it is interrupted. */
export async function watchJobs(
  api: Api,
  query: Query,
  {
    output,
    layout,
    headers,
    limit,
  }: { output: JobOutput; layout: Layout; headers: boolean; limit: number | undefined },
): Promise<void> {
  const print = printer(output, layout, headers);
  const keyOf = (one: Workload): string => (layout.eachReplica ? one.uid : jobUidOf(one));
  const readerLeft = new AbortController();
  process.stdout.once('error', () => readerLeft.abort());
  const view = viewName('workloads', { ...query, limit: Math.min(limit ?? Infinity, LIMITS.pageSize) });
  let known = new Map<string, Workload>();
  let sources: Source[] = [];
  let cut = false;

  for await (const list of liveView<WorkloadList>(api, { view }, readerLeft.signal)) {
    noteChanges(sources, list.sources);
    sources = list.sources;
    const gap = gapInJobs(list);
    if (gap?.kind === 'forbidden') throw gap;
    if (list.nextCursor && !cut)
      note(
        `warning: Only the first ${formatNumber(list.workloads.length)} of ${formatNumber(list.total ?? 0)} are watched.`,
      );
    cut = list.nextCursor !== null;
    const rows = new Map(list.workloads.map((one) => [keyOf(one), one]));
    const changed = [...rows].flatMap(([key, workload]): JobEvent[] => {
      const was = known.get(key);
      return was && gistOf(was) === gistOf(workload) ? [] : [{ type: was ? 'MODIFIED' : 'ADDED', workload }];
    });
    // A job that is missing from a list that is behind has not left it.
    const left = gap ? [] : [...known].flatMap(([key, was]) => (rows.has(key) ? [] : was));
    await print([...(await lastEvents(api, left, query, keyOf)), ...changed]);
    known = gap ? new Map([...known, ...rows]) : rows;
  }
}
