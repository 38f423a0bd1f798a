import type { ClusterChanges } from '@/lib/cluster/cluster';
import type { SchedulerSource } from '@/lib/cluster/source';
import type { SourceChanges } from '@/lib/cluster/source-parts';
import { toProblem } from '@/lib/kube/problem';
import { Throttle } from '@/lib/model/common/throttle';
import { inScope, type NamespaceScope } from '@/lib/model/records';
import type { ViewerContext } from '@/lib/viewer/context';

/** One server-sent event, without its `view` field. */
export interface Message {
  event: 'snapshot' | 'delta' | 'problem';
  data: object;
  /** A failure of our own, which the viewer is told to look for in the log. */
  fault?: unknown;
}

/** A view that is kept up to date for all who share it. */
export interface LiveView {
  /** The view as of the last message sent. Undefined while it is first being read: it is then sent when it is ready. */
  current(): Message | undefined;
  advance(changes: ClusterChanges): void;
  close?(): void;
}

export type Send = (message: Message) => void;

/** Whether the changes affect that queue or, with no id, any queue. */
export function touches({ sources }: ClusterChanges, id?: string): boolean {
  return [...sources.values()].some(
    ({ everything, queues }) => everything || (id ? queues.has(id) : queues.size > 0),
  );
}

const touchedNamespaces = new WeakMap<SourceChanges, NamespaceScope>();

/** The namespaces that have work in the changed queues, or have had. It is worked out once for all viewers. */
function namespacesTouched({ store }: SchedulerSource, changes: SourceChanges): NamespaceScope {
  const ids = [...changes.queues];
  const touched =
    touchedNamespaces.get(changes) ??
    (changes.everything || ids.some((id) => !store.queue(id))
      ? 'all'
      : new Set(ids.flatMap((id) => store.usersOf(id))));
  touchedNamespaces.set(changes, touched);
  return touched;
}

/** Whether the changes affect a queue that has work which the viewer sees. */
export function touchesWorkOf({ cluster, sources }: ClusterChanges, contexts: ViewerContext[]): boolean {
  const access = contexts.find((context) => context.cluster === cluster)?.access;
  return [...sources].some(([source, changes]) => {
    if (!changes.everything && changes.queues.size === 0) return false;
    const scope = access?.workScope(source) ?? 'all';
    const touched = scope === 'all' ? scope : namespacesTouched(source, changes);
    return touched === 'all' || [...touched].some((namespace) => inScope(scope, namespace));
  });
}

export function failure(error: unknown): Message {
  const problem = toProblem(error).toDocument();
  return { event: 'problem', data: { problem }, fault: problem.code === 'internal' ? error : undefined };
}

// A document is sent whole, so updates are limited to a readable rate and a tenth of the process's time.
const GAP_MS = 250;
const TIME_SHARE = 0.1;

/** A small view that is recomputed after each relevant change, and sent whole if it differs. */
export function liveDocument(
  make: () => object | Promise<object>,
  concerns: (changes: ClusterChanges) => boolean,
  send: Send,
  { refreshMs, gapMs = GAP_MS }: { refreshMs?: number | undefined; gapMs?: number } = {},
): LiveView {
  let last: { message: Message; text: string } | undefined;
  let started = false;

  function publish(message: Message): void {
    const [before, text] = [last?.text, JSON.stringify(message)];
    last = { message, text };
    if (started && text !== before) send(message);
  }

  function render(): void | Promise<void> {
    const show = (data: object): void => publish({ event: 'snapshot', data });
    const fail = (error: unknown): void => publish(failure(error));
    try {
      const data = make();
      return data instanceof Promise ? data.then(show).catch(fail) : show(data);
    } catch (error) {
      fail(error);
    }
  }

  const refresh = new Throttle(render, { gapMs, timeShare: TIME_SHARE });
  refresh.request();
  started = true;
  const ticks = refreshMs ? setInterval(() => refresh.request(), refreshMs).unref() : undefined;

  return {
    current: () => last?.message,
    advance(changes) {
      if (!refresh.pending && concerns(changes)) refresh.request();
    },
    close() {
      clearInterval(ticks);
      refresh.cancel();
    },
  };
}
