import { asTenant } from '@/lib/auth/access';
import type { ClusterChanges } from '@/lib/cluster/cluster';
import { inScope, type QueueRecord } from '@/lib/model/records';
import {
  type Share,
  type Tenant,
  type TenantQuery,
  tenantQuerySchema,
  type TenantQueue,
  tenantSchema,
} from '@/lib/model/tenant';
import type { Lens, Located } from './lens';
import { liveDocument, type LiveView, type Send } from './live-view';
import { describeQueue, quotaOf, sourcesOf, tallyOf } from './queues';
import { defineView } from './view';

/** Someone whose rights cannot be checked just now is not taken for one. */
export function isTenant(lenses: Lens[]): boolean {
  return (
    lenses.every(({ cluster, access }) =>
      cluster.sources
        .filter(({ absent }) => !absent)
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
    ) && lenses.some(({ access }) => !access.seesAll)
  );
}

/** Whether the viewer may change anything in a namespace of their own. */
export function writesAtHome({ cluster, access }: Lens): boolean {
  return cluster.sources
    .flatMap(({ absent, scheduler }) => (absent ? [] : scheduler.writes.inNamespace))
    .some((right) => access.namespaces.some((namespace) => !access.lacks([{ ...right, namespace }])));
}

function sharesOf(located: Located): Share[] {
  const { source, queue, access } = located;
  const grantor = queue.feedsParent ? source.store.queue(queue.parent ?? '') : queue;
  const tally = tallyOf(located);
  const booked = ({ used, reserved }: { used: number | null; reserved: number | null }): number | null =>
    used === null ? null : used + (reserved ?? 0);
  const own = source.driver.quota(queue, tally);
  const whole =
    grantor && access.seesQueue(source, grantor) ? quotaOf({ ...located, queue: grantor }, tally) : [];
  const shares = quotaOf(located, tally).map(({ resource, flavor, nominal, limit }) => {
    const [mine, all] = [own, whole].map((quotas) =>
      quotas.find((quota) => quota.resource === resource && quota.flavor === flavor),
    );
    const usedByAll = all && source.coverage === 'all' ? booked(all) : null;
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
  // With the quota out of reach, the tenant's own use is still known.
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
function queuesOf(lens: Lens): Located[] {
  return lens.cluster.sources.flatMap((source) => {
    const takesWork = ({ id, namespace }: QueueRecord): boolean =>
      Boolean(namespace) || (!source.submitsInNamespaces && source.store.namespacesOf(id).length > 0);
    return [...source.store.queues()]
      .filter((queue) => takesWork(queue) && lens.access.seesQueue(source, queue))
      .sort((a, b) => a.id.localeCompare(b.id))
      .map((queue) => ({ ...lens, source, queue }));
  });
}

function choicesOf({ cluster, access }: Lens): string[] {
  const inUse = cluster.sources.flatMap((source) => {
    const withQueues = [...source.store.queues()].flatMap((queue) =>
      queue.namespace && access.listsQueue(source, queue) ? [queue.namespace] : [],
    );
    const scope = access.workScope(source);
    return [...withQueues, ...[...source.store.namespacesWithWork()].filter((name) => inScope(scope, name))];
  });
  return [...access.namespaces, ...inUse];
}

function narrowed(lenses: Lens[], { namespace }: TenantQuery): Lens[] {
  return lenses.map((lens) => ({
    ...lens,
    access: asTenant(lens.access, namespace ? [namespace] : lens.access.namespaces),
  }));
}

/** What a tenant of the namespace is shown, whoever asks. */
export function describeTenant(lenses: Lens[], query: TenantQuery): Tenant {
  const own = narrowed(lenses, query);
  const sorted = (names: readonly string[]): string[] => [...new Set(names)].sort();
  return {
    namespaces: sorted(own.flatMap(({ access }) => access.namespaces)),
    choices: sorted(lenses.flatMap(choicesOf)),
    queues: own.flatMap(queuesOf).map(describeForTenant),
    sources: sourcesOf(lenses),
  };
}

/** Made afresh only for a change to a queue that the tenant sees, or saw. */
function liveTenant(lenses: Lens[], query: TenantQuery, send: Send): LiveView {
  const own = narrowed(lenses, query);
  let shown = new Set<string>();
  const make = (): Tenant => {
    const tenant = describeTenant(lenses, query);
    shown = new Set(tenant.queues.map(({ id }) => id));
    return tenant;
  };
  const concerns = ({ cluster, sources }: ClusterChanges): boolean => {
    const access = own.find((lens) => lens.cluster === cluster)?.access;
    return [...sources].some(([source, { everything, queues }]) => {
      const isSeen = (id: string): boolean => {
        const queue = source.store.queue(id);
        return shown.has(id) || Boolean(queue && access?.seesQueue(source, queue));
      };
      return everything || [...queues].some(isSeen);
    });
  };
  return liveDocument(make, concerns, send);
}

export const tenantView = defineView({
  path: '/api/v1/tenant',
  summary: 'What a tenant sees: their queues, whether each takes and starts work, and their use of its quota',
  query: tenantQuerySchema,
  answer: tenantSchema,
  read: describeTenant,
  follow: liveTenant,
});
