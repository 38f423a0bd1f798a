// Queues as people name them on a command line. The words for each kind come from the queues themselves.

import { listed } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import { parseQueueId, queueLabel } from '@/lib/model/queues/queue-id';
import { Failure } from './failure';
import { closest, didYouMean } from '@/lib/model/common/suggest';

export type Named = Pick<Queue, 'id' | 'cluster' | 'scheduler' | 'kind' | 'namespace' | 'name'>;

export interface NameScope {
  /** From `-n`. */
  namespace?: string | undefined;
  /** The default namespace of the kubeconfig context. */
  usualNamespace?: string | undefined;
  /** With `-n`, a bare name never stands for a queue outside the namespace. For commands that change things. */
  strict?: boolean | undefined;
}

/** `clusterqueue/research`, `localqueue/team-a/main`: how a queue is printed. Accepted as an argument too. */
export function referenceTo(id: string): string {
  return id.replaceAll(':', '/');
}

/** `cq`, `lq`, `vq`. */
export function shortKind({ kind, scheduler }: Named): string {
  const initials = kind.replace(/[^A-Z]/g, '').toLowerCase();
  return initials.length > 1 ? initials : scheduler.charAt(0) + initials;
}

/** As kubectl takes a kind: short, singular, plural or with its API group. The id's own word counts too. */
export function isOfKind(queue: Named, word: string): boolean {
  const [bare = ''] = word.toLowerCase().split('.');
  const kind = queue.kind.toLowerCase();
  const initials = queue.kind.replace(/[^A-Z]/g, '').toLowerCase();
  return [shortKind(queue), initials, kind, `${kind}s`, parseQueueId(queue.id)?.prefix].includes(bare);
}

/** Those that are wanted, or all if none is. */
export function preferring<Item>(items: Item[], wanted: (item: Item) => boolean): Item[] {
  return items.some(wanted) ? items.filter(wanted) : items;
}

function candidates<Q extends Named>(queues: Q[], text: string, scope: NameScope): Q[] {
  const [first = '', second, third, ...rest] = text.split(/[/:]/);
  if (rest.length > 0) return [];
  const named = queues.filter(({ name }) => name === (third ?? second ?? first));
  if (third !== undefined)
    return named.filter((queue) => isOfKind(queue, first) && queue.namespace === second);
  const { namespace, usualNamespace, strict } = scope;
  const inReach = named.filter((queue) => !namespace || !queue.namespace || queue.namespace === namespace);
  if (second !== undefined) {
    const ofKind = inReach.filter((queue) => isOfKind(queue, first));
    const inNamespace = named.filter((queue) => queue.namespace === first);
    return [
      ...new Set([...preferring(ofKind, (queue) => queue.namespace === usualNamespace), ...inNamespace]),
    ];
  }
  if (!namespace) return named;
  return strict
    ? inReach.filter((queue) => queue.namespace)
    : preferring(inReach, (queue) => !!queue.namespace);
}

function suggestions(queues: Named[], text: string): string[] {
  const parts = text.split(/[/:]/);
  const near = closest(parts.at(-1) ?? '', queues, ({ name }) => name);
  const alike = closest(parts.slice(-2).join('/'), near, ({ id }) => queueLabel(id));
  const references = [...new Set((alike.length > 0 ? alike : near).map(({ id }) => referenceTo(id)))];
  return didYouMean(references, 5);
}

export function resolveQueue<Q extends Named>(queues: Q[], text: string, scope: NameScope): Q {
  const byId = queues.filter(({ id }) => id === text);
  const [found, ...others] = byId.length > 0 ? byId : candidates(queues, text.trim(), scope);
  if (!found) {
    const where = scope.namespace ? ` in the namespace ${scope.namespace}` : '';
    throw new Failure('notFound', `There is no queue "${text}"${where}.`, suggestions(queues, text));
  }
  if (others.length === 0) return found;
  const all = [found, ...others];
  if (others.every(({ id }) => id === found.id)) {
    const clusters = listed(all.map(({ cluster }) => cluster));
    throw new Failure('usage', `"${text}" is ambiguous: it exists in ${clusters}.`, [
      'Choose one with --cluster.',
    ]);
  }
  const references = listed([...new Set(all.map(({ id }) => referenceTo(id)))], 10);
  throw new Failure('usage', `"${text}" is ambiguous: it names ${references}.`, [
    'Give one of these in full.',
  ]);
}

/** A first word that is a kind, and no queue's name, applies to the rest, as in `kubectl get cq a b`. */
export function splitKind(queues: Named[], words: string[]): { kind: string | undefined; names: string[] } {
  const [first = '', ...names] = words;
  const isKind =
    !/[/:]/.test(first) &&
    queues.some((queue) => isOfKind(queue, first)) &&
    !queues.some(({ name }) => name === first);
  return isKind
    ? { kind: first, names: names.map((name) => `${first}/${name}`) }
    : { kind: undefined, names: words };
}
