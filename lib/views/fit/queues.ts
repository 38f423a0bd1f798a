// Which queue is asked about, in which namespace, and which others the job could go to.

import { isNowhere } from '@/lib/auth/rbac/access';
import type { SchedulerSource } from '@/lib/cluster/source';
import { Problem } from '@/lib/model/common/problem';
import { compareNames, listed } from '@/lib/model/common/words';
import { type FitRequest, NAMESPACE_NAME } from '@/lib/model/forecast/fit';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { inScope } from '@/lib/model/records';
import type { Field } from '@/lib/schedulers/shared/owners/field';
import { locate, type Located, type ViewerContext } from '@/lib/viewer/context';

export interface Target {
  namespace: string;
  /** The queue that the request names, as opposed to the manifest. */
  asked: Located | undefined;
}

export function visibleQueues(context: ViewerContext, sources: readonly SchedulerSource[]): Located[] {
  return sources
    .flatMap((source) =>
      [...source.store.queues()]
        .filter((queue) => context.access.seesQueue(source, queue))
        .map((queue) => ({ ...context, source, queue })),
    )
    .sort((a, b) => compareNames(a.queue.id, b.queue.id));
}

function preferring<Item>(items: Item[], wanted: (item: Item) => boolean): Item[] {
  return items.some(wanted) ? items.filter(wanted) : items;
}

/** A queue that takes work only through others, as a ClusterQueue does, stands for those. */
function entrances(located: Located): Located[] {
  const { source, queue, access } = located;
  const feeders = source.store
    .children(queue.id)
    .filter((one) => one.feedsParent && access.seesQueue(source, one));
  if (feeders.length === 0) return [located];
  return feeders.toSorted((a, b) => compareNames(a.id, b.id)).map((one) => ({ ...located, queue: one }));
}

function queueAsked(
  context: ViewerContext,
  text: string,
  namespace: string | undefined,
  usual: string | undefined,
): Located {
  const named = text.includes(':')
    ? [locate(context, text)]
    : visibleQueues(context, context.cluster.sources).filter(({ queue }) => queue.name === text);
  const inReach = ({ queue }: Located): boolean => !namespace || (queue.namespace ?? namespace) === namespace;
  const reachable = named.filter((one) => entrances(one).some(inReach));
  const [found, ...others] = preferring(
    reachable,
    ({ queue }) => Boolean(queue.namespace) && queue.namespace === (namespace ?? usual),
  );
  if (!found && text.includes(':'))
    throw new Problem(
      'badRequest',
      `The queue ${queueLabel(text)} takes no work from the namespace ${namespace}.`,
    );
  if (!found)
    throw new Problem(
      'notFound',
      `There is no queue "${text}"${namespace ? ` for the namespace ${namespace}` : ''}.`,
    );
  const isRival = ({ queue }: Located): boolean => queue.parent !== found.queue.id || !queue.feedsParent;
  if (others.some(isRival)) {
    const ids = listed(
      [found, ...others].map(({ queue }) => queue.id),
      10,
    );
    throw new Problem('badRequest', `"${text}" is ambiguous: it names ${ids}. Give one of these.`);
  }
  const [entrance = found] = preferring(
    entrances(found).filter(inReach),
    ({ queue }) => queue.namespace === usual,
  );
  return entrance;
}

function namespaceIn(document: Field | undefined, given: string | undefined): string | undefined {
  const field = document?.at('metadata', 'namespace');
  const own = field?.text();
  if (!field || !own) return given;
  if (!NAMESPACE_NAME.test(own)) throw field.fault('must be the name of a namespace');
  if (given && given !== own) throw field.fault(`is ${own}, but the namespace ${given} is asked for`);
  return own;
}

export function targetOf(context: ViewerContext, request: FitRequest, document: Field | undefined): Target {
  const { access, cluster } = context;
  const given = namespaceIn(document, request.namespace);
  const usual =
    request.defaultNamespace ?? (access.namespaces.length === 1 ? access.namespaces[0] : undefined);
  const asked = request.queue ? queueAsked(context, request.queue, given, usual) : undefined;
  const namespace = given ?? asked?.queue.namespace ?? usual ?? 'default';
  const scopes = cluster.sources.map((source) => access.workScope(source));
  if (scopes.some((scope) => inScope(scope, namespace))) return { namespace, asked };
  const advice = given || scopes.every(isNowhere) ? '' : ' Name one of your own.';
  throw new Problem('forbidden', `You cannot see the work in the namespace ${namespace}.${advice}`);
}
