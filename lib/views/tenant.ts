import { asTenant } from '@/lib/auth/rbac/access';
import { remembered } from '@/lib/model/common/intern';
import { compareNames } from '@/lib/model/common/words';
import {
  type Share,
  type Tenant,
  type TenantQuery,
  tenantQuerySchema,
  type TenantQueue,
  tenantSchema,
} from '@/lib/model/queues/tenant';
import type { QueueRecord } from '@/lib/model/records';
import { type Located, sourcesOf, type ViewerContext } from '@/lib/viewer/context';
import { liveDocument, type LiveView, type Send } from './live/live-view';
import { touches, touchesViewer } from './live/touches';
import { describeQueue, quotaOf, tallyOf } from './queues';
import { defineView } from './view';

/** A viewer whose rights cannot be checked right now does not count as a tenant. */
export function isTenant(contexts: ViewerContext[]): boolean {
  return (
    contexts.every(({ cluster, access }) =>
      cluster.sources
        .filter(({ watches }) => !watches.absent)
        .every((source) => {
          const scopes = [
            access.workScope(source),
            access.queueScope(source, true),
            access.queueScope(source, false),
          ];
          return (
            !scopes.includes('all') && (access.settling || access.caveat(source)?.status !== 'connecting')
          );
        }),
    ) && contexts.some(({ access }) => !access.seesAll)
  );
}

/** Whether the viewer may change anything in a namespace of their own. */
export function writesAtHome({ cluster, access }: ViewerContext): boolean {
  return cluster.sources
    .flatMap(({ watches, scheduler }) => (watches.absent ? [] : scheduler.writes.inNamespace))
    .some((right) => access.namespaces.some((namespace) => !access.lacks([{ ...right, namespace }])));
}

function sharesOf(located: Located): Share[] {
  const { source, queue, access } = located;
  const grantor = source.store.grantorOf(queue);
  const tally = tallyOf(located);
  const booked = ({ used, reserved }: { used: number | null; reserved: number | null }): number | null =>
    used === null ? null : used + (reserved ?? 0);
  const own = queue.namespace ? source.driver.quota.ofQueue(queue, tally) : [];
  const whole =
    grantor && access.seesQueue(source, grantor) ? quotaOf({ ...located, queue: grantor }, tally) : [];
  const shares = quotaOf(located, tally).map(({ resource, flavor, nominal, limit }) => {
    const [mine, all] = [own, whole].map((quotas) =>
      quotas.find((quota) => quota.resource === resource && quota.flavor === flavor),
    );
    const usedByAll = all && source.watches.coverage === 'all' ? booked(all) : null;
    // A queue that takes the work of many namespaces has figures only for all of them.
    const held = queue.namespace ? mine && booked(mine) : tally?.used.get(flavor ?? '')?.[resource];
    return {
      resource,
      flavor,
      nominal,
      limit,
      used: held === undefined ? (tally ? 0 : null) : held,
      usedByAll,
    };
  });
  if (shares.length > 0 || !tally) return shares;
  // Even when the quota cannot be read, the tenant's own use is known.
  return [...tally.used].flatMap(([flavor, amounts]) =>
    Object.entries(amounts)
      .filter(([, used]) => used > 0)
      .map(([resource, used]) => ({
        resource,
        flavor: flavor || undefined,
        used,
        usedByAll: null,
        nominal: null,
        limit: null,
      })),
  );
}

function describeForTenant(located: Located): TenantQueue {
  const { actions, ...row } = describeQueue(located);
  return { ...row, ...located.source.driver.flow(located.queue), shares: sharesOf(located) };
}

/** The queues that the tenant submits to. */
function queuesOf(context: ViewerContext): Located[] {
  return context.cluster.sources.flatMap((source) => {
    const takesWork = ({ id, namespace }: QueueRecord): boolean =>
      Boolean(namespace) || (!source.watches.submitsInNamespaces && source.store.usersOf(id).length > 0);
    return source.store
      .queuesFor(new Set(context.access.namespaces))
      .filter((queue) => takesWork(queue) && context.access.seesQueue(source, queue))
      .sort((a, b) => compareNames(a.id, b.id))
      .map((queue) => ({ ...context, source, queue }));
  });
}

function choicesOf({ cluster, access }: ViewerContext): string[] {
  const inUse = cluster.sources.flatMap((source) => {
    // Rights in single namespaces are among `access.namespaces` already.
    const withQueues = access.queueScope(source, true) === 'all' ? source.store.namespacesWithQueues() : [];
    return [...withQueues, ...(access.workScope(source) === 'all' ? source.store.namespacesWithWork() : [])];
  });
  return [...access.namespaces, ...inUse];
}

function narrowed(contexts: ViewerContext[], { namespace }: TenantQuery): ViewerContext[] {
  return contexts.map((context) => ({
    ...context,
    access: asTenant(context.access, namespace ? [namespace] : context.access.namespaces),
  }));
}

/** What a tenant of the namespace is shown, whoever asks. */
export function describeTenant(
  contexts: ViewerContext[],
  query: TenantQuery,
  describe: (located: Located) => TenantQueue = describeForTenant,
): Tenant {
  const own = narrowed(contexts, query);
  const sorted = (names: readonly string[]): string[] => [...new Set(names)].sort(compareNames);
  return {
    namespaces: sorted(own.flatMap(({ access }) => access.namespaces)),
    choices: sorted(contexts.flatMap(choicesOf)),
    queues: own.flatMap(queuesOf).map((located) => describe(located)),
    sources: sourcesOf(contexts),
  };
}

/** A queue is described again only after a change to it, or to the queue that grants its quota. */
function liveTenant(contexts: ViewerContext[], query: TenantQuery, send: Send): LiveView {
  const own = narrowed(contexts, query);
  let rows = new Map<QueueRecord, TenantQueue>();
  let basis: string | undefined;
  const make = (): Tenant => {
    // Whether work starts can turn on a queue that the tenant does not see.
    const revisions = own
      .map(({ cluster }) => cluster.sources.map(({ store }) => store.revision.queues))
      .join();
    const before = revisions === basis ? rows : undefined;
    [rows, basis] = [new Map<QueueRecord, TenantQueue>(), revisions];
    return describeTenant(contexts, query, (located) =>
      remembered(rows, located.queue, () => before?.get(located.queue) ?? describeForTenant(located)),
    );
  };
  const document = liveDocument(make, () => true, send, { urgent: true });
  return {
    ...document,
    advance(changes) {
      if (!touchesViewer(changes, own)) return;
      for (const queue of rows.keys())
        if (touches(changes, queue.id) || (queue.feedsParent && touches(changes, queue.parent)))
          rows.delete(queue);
      document.refresh();
    },
  };
}

export const tenantView = defineView({
  path: '/api/v1/tenant',
  summary: 'What a tenant sees: their queues, whether each takes and starts work, and their use of its quota',
  query: tenantQuerySchema,
  answer: tenantSchema,
  read: (contexts, query) => describeTenant(contexts, query),
  follow: liveTenant,
});
