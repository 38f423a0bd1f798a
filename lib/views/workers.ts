import type { SchedulerSource } from '@/lib/cluster/source';
import type { Worker, WorkerList } from '@/lib/model/worker';
import type { Lens } from './lens';
import { sourcesOf } from './queues';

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
