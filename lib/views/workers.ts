import type { SchedulerSource } from '@/lib/cluster/source';
import { clusterQuerySchema } from '@/lib/model/input';
import { type Worker, type WorkerList, workerListSchema } from '@/lib/model/worker';
import type { Lens } from './lens';
import { sourcesOf } from './queues';
import { defineView } from './view';

function workersOf({ access }: Lens, source: SchedulerSource): Worker[] {
  if (!access.listsQueue(source, { namespace: undefined })) return [];
  const counted = source.coverage !== 'none' && access.workScope(source) === 'all';
  return (source.driver.dispatcher?.workers() ?? []).map(({ counts, queues, ...worker }) => ({
    ...worker,
    cluster: source.cluster,
    queues: queues.sort(),
    counts: counted ? counts : null,
  }));
}

export function listWorkers(lenses: Lens[]): WorkerList {
  const workers = lenses.flatMap((lens) => lens.cluster.sources.flatMap((source) => workersOf(lens, source)));
  return { workers, sources: sourcesOf(lenses) };
}

export const workersView = defineView({
  path: '/api/v1/workers',
  summary: 'The clusters that a manager dispatches to, and their health',
  query: clusterQuerySchema,
  answer: workerListSchema,
  read: listWorkers,
});
