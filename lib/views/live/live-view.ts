import { setImmediate } from 'node:timers/promises';
import PQueue from 'p-queue';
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
  /** An object, or its JSON. */
  data: object | string;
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

/** The namespaces whose tenants see a changed queue or its work. It is worked out once for all viewers. */
function namespacesTouched({ store }: SchedulerSource, changes: SourceChanges): NamespaceScope {
  let touched = touchedNamespaces.get(changes);
  if (touched) return touched;
  const ids = [...changes.queues];
  const namespacesOf = (id: string): string[] => [
    ...store.usersOf(id),
    ...[store.queue(id), ...store.children(id)].flatMap((queue) => queue?.namespace ?? []),
  ];
  touched = ids.every((id) => store.queue(id)) ? new Set(ids.flatMap(namespacesOf)) : 'all';
  touchedNamespaces.set(changes, touched);
  return touched;
}

/** False if the viewer sees none of the changed queues and none of their work, which spares most tenants a change. */
export function touchesViewer({ cluster, sources }: ClusterChanges, contexts: ViewerContext[]): boolean {
  const access = contexts.find((context) => context.cluster === cluster)?.access;
  if (!access) return false;
  for (const [source, changes] of sources) {
    if (changes.everything) return true;
    if (changes.queues.size === 0) continue;
    if ([access.workScope(source), access.queueScope(source, true), access.queueScope(source, false)].includes('all'))
      return true;
    const touched = namespacesTouched(source, changes);
    if (access.namespaces.some((namespace) => inScope(touched, namespace))) return true;
  }
  return false;
}

export function failure(error: unknown): Message {
  const problem = toProblem(error).toDocument();
  return { event: 'problem', data: { problem }, fault: problem.code === 'internal' ? error : undefined };
}

// A document is sent whole, so updates are limited to a readable rate and a tenth of the process's time.
const GAP_MS = 250;
const TIME_SHARE = 0.1;
const URGENT_TIME_SHARE = 0.5;

// Many documents can fall due at once. One starts in each turn of the event loop, so that deltas pass between them.
const turns = new PQueue({ concurrency: 1 });

interface DocumentOptions {
  refreshMs?: number | undefined;
  /** It is made at once, as a delta is. */
  urgent?: boolean;
}

/** A small view that is recomputed after each relevant change, and sent whole if it differs. */
export function liveDocument(
  make: () => object | Promise<object>,
  concerns: (changes: ClusterChanges) => boolean,
  send: Send,
  { refreshMs, urgent = false }: DocumentOptions = {},
): LiveView & { refresh(): void } {
  let last: Message | undefined;
  let [started, closed] = [false, false];

  function publish(message: Message): void {
    const data = JSON.stringify(message.data);
    if (data === last?.data) return;
    last = { ...message, data };
    if (started) send(last);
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

  // The wait counts as part of the task's time, so documents come less often when the process is busy.
  async function renderInTurn(): Promise<void> {
    await turns.add(() => setImmediate());
    if (!closed) await render();
  }

  const refresh = new Throttle(
    () => (started && !urgent ? renderInTurn() : render()),
    urgent ? { timeShare: URGENT_TIME_SHARE } : { gapMs: GAP_MS, timeShare: TIME_SHARE },
  );
  refresh.request();
  started = true;
  const ticks = refreshMs ? setInterval(() => refresh.request(), refreshMs).unref() : undefined;

  return {
    current: () => last,
    refresh: () => refresh.request(),
    advance(changes) {
      if (!refresh.pending && concerns(changes)) refresh.request();
    },
    close() {
      closed = true;
      clearInterval(ticks);
      refresh.cancel();
    },
  };
}
