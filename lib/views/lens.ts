import type { Access, Viewer } from '@/lib/auth/viewer';
import type { Cluster } from '@/lib/cluster/cluster';
import type { SchedulerSource } from '@/lib/cluster/source';
import { isBehind } from '@/lib/model/vocabulary';
import { ID_FORMS } from '@/lib/schedulers';
import { Problem } from '@/lib/model/problem';
import type { QueueRecord } from '@/lib/model/records';
import { listed } from '@/lib/model/words';
import { sourceAsSeen } from './sight';

/** One cluster as one viewer sees it. */
export interface Lens {
  cluster: Cluster;
  access: Access;
  readOnly: boolean;
}

export interface Located extends Lens {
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

export function onlyLens(lenses: Lens[]): Lens {
  const [lens, ...others] = lenses;
  if (lens && others.length === 0) return lens;
  throw new Problem(
    'ambiguousCluster',
    `Add ?cluster= with one of ${listed(
      lenses.map(({ cluster }) => cluster.name),
      10,
    )}.`,
  );
}

export function lensesOn(clusters: readonly Cluster[], viewer: Viewer, readOnly: boolean): Promise<Lens[]> {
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

/** A queue that the viewer may not see answers as a missing one does. */
export function locate(lens: Lens, id: string): Located {
  const source = sourceFor(lens.cluster, id);
  const queue = source.store.queue(id);
  if (queue && lens.access.seesQueue(source, queue)) return { ...lens, source, queue };
  const { status, message } = sourceAsSeen(lens.access, source);
  if (isBehind(status))
    throw new Problem('clusterUnreachable', `Cannot tell whether ${id} exists. ${message}`);
  throw new Problem(
    'notFound',
    `There is no queue ${id}${status === 'live' ? '.' : ` that Sluice can see. ${message}`}`,
  );
}
