import type { Access, Viewer } from '@/lib/auth/viewer';
import type { Cluster } from '@/lib/cluster/cluster';
import type { SchedulerSource } from '@/lib/cluster/source';
import { describeRight } from '@/lib/kube/access';
import { Problem } from '@/lib/model/common/problem';
import type { Source } from '@/lib/model/common/schemas';
import { listed } from '@/lib/model/common/words';
import type { QueueRecord } from '@/lib/model/records';
import { isBehind, type RequestableAction } from '@/lib/model/vocabulary';
import { ID_FORMS } from '@/lib/schedulers';
import { redactSource } from './redact-source';

export const READ_ONLY_REASON = 'Sluice runs read-only.';

/** One cluster as one viewer sees it. */
export interface ViewerContext {
  cluster: Cluster;
  access: Access;
  readOnly: boolean;
}

export interface Located extends ViewerContext {
  source: SchedulerSource;
  queue: QueueRecord;
}

/** All clusters, or the one named. */
export function selectClusters(clusters: readonly Cluster[], name: string | null | undefined): Cluster[] {
  const chosen = clusters.filter((cluster) => !name || cluster.name === name);
  if (chosen.length > 0) return chosen;
  throw new Problem(
    'notFound',
    `There is no cluster "${name}". Sluice shows ${listed(
      clusters.map((cluster) => cluster.name),
      10,
    )}.`,
  );
}

export function onlyContext(contexts: ViewerContext[]): ViewerContext {
  const [context, ...others] = contexts;
  if (context && others.length === 0) return context;
  throw new Problem(
    'ambiguousCluster',
    `Add ?cluster= with one of ${listed(
      contexts.map(({ cluster }) => cluster.name),
      10,
    )}.`,
  );
}

export function contextsOn(
  clusters: readonly Cluster[],
  viewer: Viewer,
  readOnly: boolean,
): Promise<ViewerContext[]> {
  return Promise.all(
    clusters.map(async (cluster) => ({ cluster, readOnly, access: await viewer.accessTo(cluster) })),
  );
}

export function sourceFor(cluster: Cluster, id: string): SchedulerSource {
  const source = cluster.sourceOf(id);
  if (source) return source;
  throw new Problem(
    'badRequest',
    `"${id.slice(0, 200)}" is not a queue id. The forms are ${listed(ID_FORMS, 10)}.`,
  );
}

/** A queue that the viewer may not see gets the same error as a missing one. */
export function locate(context: ViewerContext, id: string): Located {
  const source = sourceFor(context.cluster, id);
  const queue = source.store.queue(id);
  if (queue && context.access.seesQueue(source, queue)) return { ...context, source, queue };
  const { status, message } = redactSource(context.access, source);
  if (isBehind(status))
    throw new Problem('clusterUnreachable', `Cannot tell whether ${id} exists. ${message}`);
  throw new Problem(
    'notFound',
    `There is no queue ${id}${status === 'live' ? '.' : ` that Sluice can see. ${message}`}`,
  );
}

export function sourcesOf(contexts: ViewerContext[]): Source[] {
  return contexts.flatMap(({ cluster, access }) =>
    cluster.sources.map((source) => redactSource(access, source)),
  );
}

/** The missing right, as a sentence. Acting also needs list, because a preview names related queues. */
export function missingRight(
  { source, queue, access }: Located,
  action: RequestableAction,
): string | undefined {
  const lacking = access.lacks(source.driver.actions.rights(queue, action));
  if (lacking) return `You lack ${describeRight(lacking)}.`;
  return access.listsQueue(source, queue)
    ? undefined
    : `You lack list on ${source.driver.familyOf(queue).plural}.`;
}
