import { z } from 'zod';
import type { SchedulerSource } from '@/lib/cluster/source';
import { Problem } from '@/lib/model/problem';
import { inScope, type WorkRecord } from '@/lib/model/records';
import { WORK_STATES } from '@/lib/model/vocabulary';
import type { Workload, WorkloadList, WorkloadQuery, WorkloadSort } from '@/lib/model/workload';
import { type Lens, sourceFor } from './lens';
import { sourcesOf } from './queues';

const sortKeySchema = z.array(z.union([z.string(), z.number()]));
type SortKey = z.infer<typeof sortKeySchema>;

const shownName = (work: WorkRecord): string => (work.owner ?? work).name;

const SORT_KEYS: Record<WorkloadSort, (work: WorkRecord) => SortKey> = {
  // Within a state, the order in which both schedulers serve work.
  state: (work) => [WORK_STATES.indexOf(work.state), -work.priority, work.createdAt],
  name: (work) => [shownName(work), work.namespace],
  namespace: (work) => [work.namespace, shownName(work)],
  queue: (work) => [work.queue, work.createdAt],
  priority: (work) => [work.priority, work.createdAt],
  createdAt: (work) => [work.createdAt],
};

function compareKeys(a: SortKey, b: SortKey): number {
  for (const [index, part] of a.entries()) {
    const other = b[index] ?? '';
    if (part !== other) return part < other ? -1 : 1;
  }
  return 0;
}

/** A cursor is the last row's sort key, so a page neither repeats nor skips rows when others come and go. */
function decodeCursor(cursor: string): SortKey {
  try {
    return sortKeySchema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw new Problem('badRequest', 'cursor: pass the nextCursor of the previous page unchanged.');
  }
}

function lacksQueue(source: SchedulerSource, work: WorkRecord): boolean {
  return source.knowsAllQueues && !source.store.queue(work.queue);
}

export function describeWork(source: SchedulerSource, work: WorkRecord): Workload {
  const {
    uid,
    kind,
    namespace,
    name,
    queue,
    state,
    detail,
    owner,
    priority,
    requests,
    createdAt,
    admittedAt,
  } = work;
  return {
    uid,
    cluster: source.cluster,
    scheduler: source.scheduler.name,
    kind,
    namespace,
    name,
    queue,
    queueMissing: lacksQueue(source, work) || undefined,
    state,
    detail,
    owner,
    priority,
    requests,
    createdAt,
    admittedAt,
  };
}

function matcher({
  namespace,
  state,
  queueMissing,
  q = '',
}: WorkloadQuery): (source: SchedulerSource, work: WorkRecord) => boolean {
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  return (source, work) => {
    if (namespace && work.namespace !== namespace) return false;
    if (state?.length && !state.includes(work.state)) return false;
    if (queueMissing !== undefined && lacksQueue(source, work) !== queueMissing) return false;
    if (words.length === 0) return true;
    const text =
      `${work.namespace}/${shownName(work)} ${work.name} ${work.owner?.kind ?? ''} ${work.queue}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
}

export function listWorkloads(lenses: Lens[], query: WorkloadQuery): WorkloadList {
  const direction = query.sort.startsWith('-') ? -1 : 1;
  const keyOf = SORT_KEYS[query.sort.replace('-', '') as WorkloadSort];
  const after = query.cursor ? decodeCursor(query.cursor) : undefined;
  const matches = matcher(query);
  const rows: { source: SchedulerSource; work: WorkRecord; key: SortKey }[] = [];
  const statuses: ('readable' | 'absent' | 'unreadable')[] = [];
  let total = 0;

  for (const { cluster, access } of lenses) {
    for (const source of query.queue ? [sourceFor(cluster, query.queue)] : cluster.sources) {
      statuses.push(source.absent ? 'absent' : source.coverage === 'none' ? 'unreadable' : 'readable');
      if (source.coverage === 'none') continue;
      const scope = access.workScope(source);
      for (const work of query.queue ? source.store.workOf(query.queue) : source.store.allWork()) {
        if (!inScope(scope, work.namespace) || !matches(source, work)) continue;
        total++;
        const key = [...keyOf(work), work.uid];
        if (!after || direction * compareKeys(key, after) > 0) rows.push({ source, work, key });
      }
    }
  }
  const page = rows.sort((a, b) => direction * compareKeys(a.key, b.key)).slice(0, query.limit);
  return {
    workloads: page.map(({ source, work }) => describeWork(source, work)),
    total: statuses.includes('unreadable') && !statuses.includes('readable') ? null : total,
    nextCursor:
      rows.length > page.length ? Buffer.from(JSON.stringify(page.at(-1)?.key)).toString('base64url') : null,
    sources: sourcesOf(lenses),
  };
}
