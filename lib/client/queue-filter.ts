import { searchWords } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { cohortPath } from './queue-tree';
import { listParameter } from './url-state';

/** An empty list lets everything pass. */
export interface QueueFilter {
  q: string;
  state: string[];
  kind: string[];
  cluster: string[];
}

export const NO_FILTER = { q: undefined, state: undefined, kind: undefined, cluster: undefined };

export function readFilter(parameters: URLSearchParams): QueueFilter {
  const list = (name: string): string[] => listParameter(parameters, name);
  return { q: parameters.get('q') ?? '', state: list('state'), kind: list('kind'), cluster: list('cluster') };
}

export function isFiltering({ q, state, kind, cluster }: QueueFilter): boolean {
  return q.trim() !== '' || state.length + kind.length + cluster.length > 0;
}

/** The id's first part, which unlike `kind` is unique among schedulers. */
export function kindOf(queue: Queue): string {
  return queue.id.slice(0, queue.id.indexOf(':'));
}

/** Every word must occur in the name, namespace or cohorts. A whole id, as a script prints it, works too. */
export function matchesSearch(queue: Queue, search: string): boolean {
  const text = `${queueLabel(queue.id)} ${cohortPath(queue).join(' ')}`.toLowerCase();
  return searchWords(search).every((word) => text.includes(word) || word === queue.id);
}

export function matchesFilter(queue: Queue, { q, state, kind, cluster }: QueueFilter): boolean {
  return (
    (state.length === 0 || state.includes(queue.state)) &&
    (kind.length === 0 || kind.includes(kindOf(queue))) &&
    (cluster.length === 0 || cluster.includes(queue.cluster)) &&
    (q === '' || matchesSearch(queue, q))
  );
}
