import type { Source } from '@/lib/model/common/schemas';
import type { Queue, QueueList } from '@/lib/model/queues/queue';
import { rowKey } from '@/lib/model/stream';
import type { Api } from './backend/api';
import { Failure } from './failure';
import { moment } from './output/formats';
import { note } from './output/terminal';
import { isOfKind, type NameScope, resolveQueue, splitKind } from './queue-names';

export interface SelectionFlags {
  namespace?: string | undefined;
  selector?: string | undefined;
}

function describeTrouble({ title, cluster, status, since, message = '' }: Source): string {
  const state = {
    stale: `is stale, with data from ${moment(since)}`,
    forbidden: 'cannot be read',
  }[status as string];
  return `${title} in ${cluster} ${state ?? 'has not been read yet'}. ${message}`;
}

function troubled(sources: Source[]): Source[] {
  return sources.filter(({ status }) => status !== 'live' && status !== 'absent');
}

export function warnOfSources(sources: Source[]): void {
  note(...troubled(sources).map((source) => `warning: ${describeTrouble(source)}`));
}

/** Why the output is incomplete, if it is. Being allowed to read only one scheduler does not count. */
export function gapIn({ sources, queues }: Pick<QueueList, 'sources' | 'queues'>): Failure | undefined {
  const trouble = troubled(sources);
  if (trouble.some(({ status }) => status !== 'forbidden'))
    return new Failure('unreachable', 'Some queues could not be read, or their data is out of date.');
  const seesSome = queues.length > 0 || sources.some(({ status }) => status === 'live');
  return trouble.length > 0 && !seesSome
    ? new Failure('forbidden', 'You may not list any queues.')
    : undefined;
}

export function listQueues(api: Api, labelSelector?: string): Promise<QueueList> {
  return api.get<QueueList>('queues', { labelSelector });
}

function resolveOrExplain(list: QueueList, text: string, scope: NameScope): Queue {
  try {
    return resolveQueue(list.queues, text, scope);
  } catch (error) {
    if (!(error instanceof Failure) || error.kind !== 'notFound') throw error;
    const gap = gapIn(list);
    const details = [...error.details, ...troubled(list.sources).map(describeTrouble)];
    throw gap
      ? new Failure(gap.kind, `Cannot tell whether the queue "${text}" exists.`, details)
      : new Failure('notFound', error.message, details);
  }
}

export interface Selection {
  list: QueueList;
  /** Whether the command line named each queue, rather than a kind or a selector. */
  named: boolean;
  /** Also works for queues that are created later. It ignores the label selector. */
  covers(queue: Queue): boolean;
  queues: Queue[];
}

/** The queues that a command line means: those that it names, or all that its kind, `-n` and `-l` leave. */
export async function select(
  api: Api,
  words: string[],
  { namespace, selector, strict }: SelectionFlags & { strict?: boolean },
): Promise<Selection> {
  const list = await listQueues(api);
  const { kind, names } = splitKind(list.queues, words);
  if (names.length > 0) {
    if (selector !== undefined) throw new Failure('usage', 'Give names or a selector, not both.');
    const scope = { namespace, strict, usualNamespace: api.usualNamespace };
    const queues = [...new Set(names.map((name) => resolveOrExplain(list, name, scope)))];
    const keys = new Set(queues.map(rowKey));
    return { list, queues, named: true, covers: (queue) => keys.has(rowKey(queue)) };
  }
  // As in kubectl, `-n` means nothing to a kind that has no namespace.
  const covers = (queue: Queue): boolean =>
    (!kind || isOfKind(queue, kind)) &&
    (!namespace || queue.namespace === namespace || (kind !== undefined && !queue.namespace));
  const matching = selector === undefined ? list : await listQueues(api, selector);
  return { list, queues: matching.queues.filter(covers), named: false, covers };
}

/** The sources on which the answer rests. */
export function sourcesBehind({ list, queues, named }: Selection): Source[] {
  return list.sources.filter(
    ({ cluster, scheduler }) =>
      !named || queues.some((queue) => queue.cluster === cluster && queue.scheduler === scheduler),
  );
}
