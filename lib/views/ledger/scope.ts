// Turns a viewer's present rights, and a query, into a request to the ledger.

import { isNowhere } from '@/lib/auth/rbac/access';
import type { SchedulerSource } from '@/lib/cluster/source';
import { parseSelector } from '@/lib/kube/label-selector';
import { DAY, toSeconds } from '@/lib/ledger/entries';
import type { Ledger } from '@/lib/ledger/ledger';
import type { PeriodRequest, Scope, ScopedSource } from '@/lib/ledger/requests';
import type { Service } from '@/lib/ledger/thread';
import { Problem } from '@/lib/model/common/problem';
import { knownZone } from '@/lib/model/common/time-zone';
import { parsePastTime } from '@/lib/model/common/typed-time';
import type { UsageFilter } from '@/lib/model/ledger/usage';
import { sourceFor, type ViewerContext } from '@/lib/viewer/context';

/** The ledger as one viewer may read it. */
export interface LedgerContext {
  ledger: Ledger;
  contexts: ViewerContext[];
}

type Filter = Pick<UsageFilter, 'queue' | 'namespace' | 'flavor' | 'user' | 'label'>;

export function ask<Result>(
  { ledger, contexts }: LedgerContext,
  question: (service: Service) => Promise<Result>,
  timeoutMs?: number,
): Promise<Result> {
  return ledger.read(question, { detailed: contexts.every(({ access }) => access.seesAll), timeoutMs });
}

export async function scopedSource(
  ledger: Ledger,
  { cluster, access }: ViewerContext,
  source: SchedulerSource,
): Promise<ScopedSource> {
  const seesGrantors = access.discloses || access.queueScope(source, false) === 'all';
  return {
    ...(await ledger.keyOf(cluster, source)),
    name: cluster.name,
    scope: access.workScope(source),
    seesGrantors,
  };
}

/** A queue stands for those that are below it now, as in a budget. The ledger finds those that only feed it by itself. */
function withQueuesBelow(contexts: ViewerContext[], id: string): string[] {
  const below = contexts.flatMap(({ cluster, access }) => {
    const source = cluster.sourceOf(id);
    const queue = source?.store.queue(id);
    return source && queue && access.seesQueue(source, queue) ? source.store.descendants(id) : [];
  });
  return [id, ...below.filter(({ feedsParent }) => !feedsParent).map((queue) => queue.id)];
}

export async function scopeOf(
  { ledger, contexts }: LedgerContext,
  { label, ...filter }: Filter = {},
): Promise<Scope> {
  const sources = contexts.flatMap((context) => {
    for (const id of filter.queue ?? []) if (!id.endsWith(':')) sourceFor(context.cluster, id);
    return context.cluster.sources
      .filter((source) => ledger.enabled && !isNowhere(context.access.workScope(source)))
      .map((source) => scopedSource(ledger, context, source));
  });
  const { namespace, flavor, user } = filter;
  const queue = filter.queue?.flatMap((id) => withQueuesBelow(contexts, id));
  return {
    sources: await Promise.all(sources),
    filter: { queue, namespace, flavor, user, labels: label && parseSelector(label.join(',')) },
    now: toSeconds(contexts[0]?.cluster.clock.now() ?? 0),
  };
}

function zoneNamed(name: string): string {
  const zone = knownZone(name);
  if (zone) return zone;
  throw new Problem(
    'badRequest',
    `timeZone: "${name}" is not a time zone. Type one such as Europe/Oslo or UTC.`,
  );
}

export async function periodRequest(context: LedgerContext, query: UsageFilter): Promise<PeriodRequest> {
  const timeZone = zoneNamed(query.timeZone ?? 'UTC');
  const scope = await scopeOf(context, query);
  const read = (name: 'from' | 'to', text: string): number => {
    const { ms, error } = parsePastTime(text, { now: scope.now * 1000, zone: timeZone });
    if (error !== undefined) throw new Problem('badRequest', `${name}: ${error}`);
    return Math.ceil(ms / 1000);
  };
  // By default the present second is included, so that what has just happened shows.
  const to = query.to ? read('to', query.to) : scope.now + 1;
  const from = query.from ? read('from', query.from) : Math.min(to, scope.now) - 30 * DAY;
  if (from > to)
    throw new Problem(
      'badRequest',
      'from: it is after to. The period runs from the earlier time to the later.',
    );
  if (context.ledger.enabled && scope.sources.length === 0)
    throw new Problem(
      'forbidden',
      'You may not list workloads in any namespace that has had any, so you see no past.',
    );
  return { ...scope, from, to, timeZone, resource: query.resource };
}
