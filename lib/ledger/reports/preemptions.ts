import type { Selectable } from 'kysely';
import { remembered } from '@/lib/model/common/intern';
import type { Amounts } from '@/lib/model/common/quantity';
import type { Coverage } from '@/lib/model/ledger/ledger';
import type { Preemption, Preemptions } from '@/lib/model/ledger/preemptions';
import { byScarcity } from '@/lib/model/queues/quota';
import type { Tables } from '../database/schema';
import { type Account, fromSeconds } from '../entries';
import type { PeriodRequest } from '../requests';
import { describeJob, jobsBy, type RecordedJob } from './jobs';
import type { SelectedSource, Selection } from './selection';
import { HOUR } from './sums';

type Row = Selectable<Tables['evictions']>;

export interface PreemptionRequest extends PeriodRequest {
  limit: number;
}

function lostHoursOf({ lost }: Pick<Row, 'lost'>): Amounts | null {
  const amounts = lost === null ? null : Object.entries(JSON.parse(lost) as Amounts);
  return amounts && Object.fromEntries(amounts.map(([resource, amount]) => [resource, amount / HOUR]));
}

/** A tenant is told the queue only if it grants quota to their own work too. */
function visibleQueues({ scope, visible }: SelectedSource): (queue: string | null) => string | null {
  const own = new Set([...visible.values()].map(({ grantedBy }) => grantedBy));
  return (queue) => (scope === 'all' || own.has(queue ?? '') ? queue : null);
}

/** Without `resource`, each one's hours are of the scarcest resource that its victim held. */
async function describe(selection: Selection, rows: Row[], resource?: string): Promise<Preemption[]> {
  const victims = new Map(
    (
      await jobsBy(
        selection,
        'id',
        rows.map(({ job }) => job),
      )
    ).map((job) => [job.id, job]),
  );
  const preemptors = new Map(
    (
      await jobsBy(
        selection,
        'uid',
        rows.flatMap(({ by_uid }) => by_uid ?? []),
      )
    ).map((job) => [job.uid, job]),
  );
  const shown = new Map(
    selection.sources.map((source) => [source.id, { source, queueOf: visibleQueues(source) }]),
  );
  return rows.flatMap((row) => {
    const [victim, preemptor] = [victims.get(row.job), preemptors.get(row.by_uid ?? '')];
    const { source, queueOf } = shown.get(row.source) ?? {};
    if (!victim || !source) return [];
    const lost = lostHoursOf(row);
    const unnamed = {
      uid: source.scope === 'all' ? (row.by_uid ?? undefined) : undefined,
      grantedBy: queueOf?.(row.by_queue) ?? undefined,
    };
    return {
      at: fromSeconds(row.at),
      estimated: row.estimated === 1 || undefined,
      victim: describeJob({ ...victim, account: source.visible.get(row.account) ?? victim.account }),
      by: preemptor ? describeJob(preemptor) : row.by_uid ? unnamed : null,
      reason: row.cause ?? row.reason,
      lostHours: lost && (lost[resource ?? Object.keys(lost).sort(byScarcity)[0] ?? ''] ?? 0),
      lost,
    };
  });
}

export async function preemptionsOf(selection: Selection, { id }: RecordedJob): Promise<Preemption[]> {
  const rows = await selection.db
    .selectFrom('evictions')
    .selectAll()
    .where('job', '=', id)
    .where('cause', 'is not', null)
    .orderBy('at', 'desc')
    .execute();
  return describe(selection, rows);
}

/** A filter by queue finds those that the queue caused too. */
export async function reportPreemptions(
  selection: Selection,
  request: PreemptionRequest,
  coverage: Coverage,
): Promise<Omit<Preemptions, 'notices'>> {
  const { queue, namespace } = request.filter;
  const pairs = new Map<string, Preemptions['pairs'][number]>();
  const found: Row[] = [];
  for (const source of selection.sources) {
    const queueOf = visibleQueues(source);
    const rows = await selection.db
      .selectFrom('evictions')
      .selectAll()
      .where('source', '=', source.id)
      .where('at', '>=', Math.max(request.from, selection.keptSince))
      .where('at', '<', request.to)
      .where('cause', 'is not', null)
      .execute();
    for (const row of rows) {
      const [account, by] = [source.visible.get(row.account), queueOf(row.by_queue)];
      const caused = (victim: Account): boolean =>
        Boolean(queue?.includes(by ?? '')) && (namespace?.includes(victim.namespace) ?? true);
      if (!account || !(source.accounts.has(row.account) || caused(account))) continue;
      const victim = account.grantedBy;
      const pair = remembered(pairs, `${victim} ${by}`, () => ({ victim, by, count: 0, lostHours: 0 }));
      pair.count++;
      pair.lostHours += lostHoursOf(row)?.[coverage.resource] ?? 0;
      found.push(row);
    }
  }
  const newest = found.sort((a, b) => b.at - a.at || b.job - a.job).slice(0, request.limit);
  return {
    ...coverage,
    preemptions: await describe(selection, newest, coverage.resource),
    total: found.length,
    lostHours: [...pairs.values()].reduce((sum, { lostHours }) => sum + lostHours, 0),
    pairs: [...pairs.values()].sort((a, b) => b.lostHours - a.lostHours || b.count - a.count),
  };
}
