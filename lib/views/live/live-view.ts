import type { ClusterChanges } from '@/lib/cluster/cluster';
import { toProblem } from '@/lib/kube/problem';
import { Throttle } from '@/lib/model/common/throttle';

/** One server-sent event, without its `view` field. */
export interface Message {
  event: 'snapshot' | 'delta' | 'problem';
  data: object;
  /** A failure of our own, which the viewer is told to look for in the log. */
  fault?: unknown;
}

/** A view that is kept up to date for all who share it. */
export interface LiveView {
  /** The view as of the last message sent. */
  current(): Message;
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

export function failure(error: unknown): Message {
  const problem = toProblem(error).toDocument();
  return { event: 'problem', data: { problem }, fault: problem.code === 'internal' ? error : undefined };
}

// A document is sent whole, so updates are limited to a readable rate and a tenth of the process's time.
const DOCUMENT_THROTTLE = { gapMs: 250, timeShare: 0.1 };

/** A small view that is recomputed after each relevant change, and sent whole if it differs. */
export function liveDocument(
  make: () => object,
  concerns: (changes: ClusterChanges) => boolean,
  send: Send,
  refreshMs?: number,
): LiveView {
  let message: Message | undefined;

  function render(): Message {
    try {
      return { event: 'snapshot', data: make() };
    } catch (error) {
      return failure(error);
    }
  }

  const refresh = new Throttle(() => {
    const before = message;
    message = render();
    if (before && JSON.stringify(before) !== JSON.stringify(message)) send(message);
  }, DOCUMENT_THROTTLE);
  refresh.request();
  const ticks = refreshMs ? setInterval(() => refresh.request(), refreshMs).unref() : undefined;

  return {
    current: () => (message ??= render()),
    advance(changes) {
      if (!refresh.pending && concerns(changes)) refresh.request();
    },
    close() {
      clearInterval(ticks);
      refresh.cancel();
    },
  };
}
