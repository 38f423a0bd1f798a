import { setImmediate } from 'node:timers/promises';
import PQueue from 'p-queue';
import type { ClusterChanges } from '@/lib/cluster/cluster';
import { toProblem } from '@/lib/kube/problem';
import { Throttle } from '@/lib/model/common/throttle';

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
