import { parseQueueId } from '@/lib/model/queues/queue-id';
import { decodeSegment } from '@/lib/paths';

/** The namespaces and queues that a request names. Rights there are reviewed at once, even after a denial. */
export interface Focus {
  namespaces: string[];
  queues: string[];
}

const MAX_NAMED = 8;
const NAMESPACE = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;

/** From the path, the query, and the queries of a stream's views. */
export function focusOf({ pathname, searchParams }: URL): Focus {
  const views = searchParams.getAll('view').map((view) => new URLSearchParams(view.replace(/^[^?]*/, '')));
  const given = (name: string): string[] => [searchParams, ...views].flatMap((query) => query.getAll(name));
  const few = (names: string[]): string[] => [...new Set(names)].slice(0, MAX_NAMED);
  const queues = few(
    [...pathname.split('/').map(decodeSegment), ...given('id'), ...given('queue')].filter(parseQueueId),
  );
  const namespaces = [
    ...given('namespace').flatMap((list) => list.split(',').map((name) => name.trim())),
    ...queues.map((id) => parseQueueId(id)?.namespace ?? ''),
  ];
  return { queues, namespaces: few(namespaces.filter((name) => NAMESPACE.test(name))) };
}
