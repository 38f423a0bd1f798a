import { resultOf } from '@/lib/model/actions/result';
import { newestFirst } from '@/lib/cluster/action-log';
import type { Cluster } from '@/lib/cluster/cluster';
import { type ActionRecord, actionSummarySchema, summarize } from '@/lib/model/actions/action-record';
import {
  type Activity,
  type ActivityFilter,
  type ActivityQuery,
  activityQuerySchema,
  type ActivityRow,
  activitySchema,
} from '@/lib/model/actions/activity';
import { BYTE_ORDER_MARK, type CsvCell, csvLine } from '@/lib/model/common/csv';
import { decodeOpaque, encodeOpaque } from '@/lib/model/common/opaque';
import { Problem } from '@/lib/model/common/problem';
import { parseDuration, parseTime } from '@/lib/model/common/typed-time';
import { searchWords, switchesInWords } from '@/lib/model/common/words';
import { parseQueueId, queueLabel } from '@/lib/model/queues/queue-id';
import { inScope } from '@/lib/model/records';
import type { ViewerContext } from '@/lib/viewer/context';
import { defineView } from './view';

type WorkloadsOfRecord = NonNullable<ActionRecord['workloads']>;

/** A record of an action on workloads names some of them, so the viewer must see all that it could name. */
function seesWorkloads(
  { cluster, access }: ViewerContext,
  { queues, namespaces }: WorkloadsOfRecord,
): boolean {
  if (access.seesAll) return true;
  const sources = new Set(queues?.map((id) => cluster.sourceOf(id)));
  const sees = (namespace: string): boolean =>
    [...sources].every((source) => source && inScope(access.workScope(source), namespace));
  return sources.size > 0 && (namespaces?.every(sees) ?? false);
}

/** A stop can cover the queues of several tenants, each of whom is shown their own. */
function stopEventRow({ cluster, access }: ViewerContext, record: ActionRecord): ActivityRow | undefined {
  const { summary = '', queues: all = [] } = record.stopEvent ?? {};
  const queues = all.filter((id) => {
    const source = cluster.sourceOf(id);
    return (
      access.seesAll || (source && access.listsQueue(source, { namespace: parseQueueId(id)?.namespace }))
    );
  });
  if (queues.length === 0 && !access.seesAll) return undefined;
  const queue = (queues.length === 1 && queues[0]) || '';
  return { ...summarize(record), queue, stopEvent: { summary, queues }, cluster: cluster.name };
}

/** Undefined when the record is not for this viewer. */
export function activityRow(context: ViewerContext, record: ActionRecord): ActivityRow | undefined {
  if (record.stopEvent) return stopEventRow(context, record);
  const { cluster, access } = context;
  if (record.quota) {
    const [first = '', ...others] = record.quota.queues;
    const owner = cluster.sources.find(({ driver }) => driver.editor.editable(first));
    const queue = others.length === 0 && cluster.sourceOf(first) ? first : '';
    return owner && access.seesAction(owner, record)
      ? { ...summarize(record), queue, cluster: cluster.name }
      : undefined;
  }
  const source = cluster.sourceOf(record.queue);
  const seen = record.workloads
    ? seesWorkloads(context, record.workloads)
    : source && access.seesAction(source, record);
  return seen ? { ...summarize(record), cluster: cluster.name } : undefined;
}

function queuesOf({ queue, workloads, stopEvent, quota }: ActivityRow): string[] {
  return workloads ? (workloads.queues ?? []) : ((stopEvent ?? quota)?.queues ?? [queue]);
}

function earliestOf(since: string | undefined, now: number): number {
  if (!since) return -Infinity;
  const back = parseDuration(since).ms;
  if (back !== undefined) return now - back;
  // The "+" of a time zone offset becomes a space in a URL that was not encoded.
  const { ms, error } = parseTime(since.replace(/(?<=T[\d:.]+) (?=\d\d:\d\d$)/i, '+'), { now, zone: 'UTC' });
  if (ms === undefined) throw new Problem('badRequest', `since: ${error}`);
  return ms;
}

/** It looks at rows, not records, so that a search cannot find what its viewer is not shown. */
function matcher(filter: ActivityFilter, now: number): (row: ActivityRow) => boolean {
  const earliest = earliestOf(filter.since, now);
  const words = searchWords(filter.q);
  const among = (wanted: string[] | undefined, value: string): boolean =>
    !wanted?.length || wanted.includes(value);
  return (row) => {
    if ((['user', 'batch'] as const).some((field) => filter[field] && filter[field] !== row[field]))
      return false;
    if (!(['action', 'via', 'phase'] as const).every((field) => among(filter[field], row[field])))
      return false;
    const queues = queuesOf(row);
    if (filter.queue && !queues.includes(filter.queue)) return false;
    const namespaces = row.workloads?.namespaces ?? queues.map((id) => parseQueueId(id)?.namespace);
    if (filter.namespace && !namespaces.includes(filter.namespace)) return false;
    if (Date.parse(row.requestedAt) < earliest) return false;
    if (words.length === 0) return true;
    const text = [
      ...queues,
      ...queues.map(queueLabel),
      row.workloads?.summary,
      row.quota?.summary,
      row.stop,
      row.action,
      row.user,
      row.reason,
      row.message,
    ].join(' ');
    return words.every((word) => text.toLowerCase().includes(word));
  };
}

function matchingRows(contexts: ViewerContext[], filter: ActivityFilter): ActivityRow[] {
  const matches = matcher(filter, contexts[0]?.cluster.clock.now() ?? 0);
  return contexts
    .flatMap((context) =>
      context.cluster.actions.all().flatMap((record) => activityRow(context, record) ?? []),
    )
    .filter(matches)
    .sort(newestFirst);
}

function logOf({ name, actions }: Cluster): Activity['logs'][number] {
  if (!actions.settled) return { cluster: name, status: 'connecting' };
  return {
    cluster: name,
    status: actions.stale ? 'stale' : actions.kept && !actions.outdated ? 'kept' : 'memory',
  };
}

/** A cursor is the last row's place in the order, so a page neither repeats nor skips rows when others come. */
const cursorSchema = actionSummarySchema.pick({ requestedAt: true, name: true });

export function listActivity(contexts: ViewerContext[], query: ActivityQuery): Activity {
  const rows = matchingRows(contexts, query);
  const after = query.cursor ? decodeOpaque('cursor', cursorSchema, query.cursor) : undefined;
  const rest = after ? rows.filter((row) => newestFirst(row, after) > 0) : rows;
  const last = rest.length > query.limit ? rest[query.limit - 1] : undefined;
  return {
    actions: rest.slice(0, query.limit),
    total: rows.length,
    nextCursor: last ? encodeOpaque(cursorSchema.parse(last)) : null,
    logs: contexts.map(({ cluster }) => logOf(cluster)),
  };
}

const CSV_COLUMNS: Record<string, (row: ActivityRow) => CsvCell> = {
  time: (row) => row.requestedAt,
  cluster: (row) => row.cluster,
  queue: (row) => queuesOf(row).join(' '),
  action: (row) => row.action,
  user: (row) => row.user,
  via: (row) => row.via,
  reason: (row) => row.reason,
  phase: (row) => row.phase,
  message: (row) => row.message,
  before: (row) => ((row.workloads ?? row.stopEvent ?? row.quota) ? undefined : switchesInWords(row.before)),
  after: (row) =>
    (row.workloads ?? row.stopEvent ?? row.quota)?.summary ??
    (row.action === 'delete' ? 'deleted' : switchesInWords(row.after)),
  impact: ({ impact = {} }) =>
    Object.entries(impact)
      .flatMap(([effect, count]) => (count > 0 ? `${effect}=${count}` : []))
      .join(' '),
  steps: (row) => row.steps.join('; '),
  finishedAt: (row) => row.finishedAt,
  endedAt: (row) => row.endedAt,
  batch: (row) => row.batch,
  name: (row) => row.name,
  result: resultOf,
};

export function activityAsCsv(contexts: ViewerContext[], filter: ActivityFilter): string {
  // An exported file cannot show a warning, so an incomplete export is refused.
  const unread = contexts.find(({ cluster }) => !cluster.actions.settled);
  if (unread) throw new Problem('notReady', `The actions of ${unread.cluster.name} have not been read yet.`);
  const unsure = contexts
    .flatMap(({ cluster, access }) => cluster.sources.map((source) => access.caveat(source)))
    .find((caveat) => caveat?.status === 'connecting');
  if (unsure) throw new Problem('notReady', `The export would be incomplete. ${unsure.message}`);
  const cells = Object.values(CSV_COLUMNS);
  const lines = matchingRows(contexts, filter).map((row) => csvLine(cells.map((cell) => cell(row))));
  return BYTE_ORDER_MARK + csvLine(Object.keys(CSV_COLUMNS)) + lines.join('');
}

export const activityView = defineView({
  path: '/api/v1/actions',
  summary: 'One page of actions, and of changes made outside Sluice',
  query: activityQuerySchema,
  answer: activitySchema,
  read: listActivity,
  dependsOn: ({ actions, sources }) =>
    actions.length > 0 || [...sources.values()].some(({ everything }) => everything),
});
