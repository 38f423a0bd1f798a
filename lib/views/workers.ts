import type { SchedulerSource } from '@/lib/cluster/source';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { compareNames } from '@/lib/model/common/words';
import { type Worker, type WorkerList, workerListSchema } from '@/lib/model/queues/worker';
import { sourcesOf, type ViewerContext } from '@/lib/viewer/context';
import { defineView } from './view';

function workersOf({ access }: ViewerContext, source: SchedulerSource): Worker[] {
  if (!access.listsQueue(source, { namespace: undefined })) return [];
  const counted = source.watches.coverage !== 'none' && access.workScope(source) === 'all';
  return (source.driver.dispatcher?.workers() ?? []).map(({ counts, queues, ...worker }) => ({
    ...worker,
    cluster: source.cluster,
    queues: queues.sort(compareNames),
    counts: counted ? counts : null,
  }));
}

export function listWorkers(contexts: ViewerContext[]): WorkerList {
  const workers = contexts.flatMap((context) =>
    context.cluster.sources.flatMap((source) => workersOf(context, source)),
  );
  return { workers, sources: sourcesOf(contexts) };
}

export const workersView = defineView({
  path: '/api/v1/workers',
  summary: 'The clusters that a manager dispatches to, and their health',
  query: clusterQuerySchema,
  answer: workerListSchema,
  read: listWorkers,
});
