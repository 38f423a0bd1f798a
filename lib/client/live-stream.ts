import { backoffMs } from '@/lib/model/common/backoff';
import { HEARTBEAT_MS } from '@/lib/model/stream';
import { apiPaths } from '@/lib/paths';
import { readEvents, type ServerEvent } from './lines';
import { problemOf, request } from './request';

export type Connection =
  | { status: 'connecting' }
  | { status: 'live' }
  /** `dataFrom` is when the server was last heard, if ever. */
  | { status: 'down'; cause: string; dataFrom: string | undefined };

export const CONNECTING: Connection = { status: 'connecting' };

/** Two missed heartbeats and some slack. */
export const SILENCE_MS = 2.5 * HEARTBEAT_MS;
// Jitter keeps the viewers of a replica that died from all returning at once.
const RETRY = { firstMs: 250, maxMs: 5000, jitter: true };

/** A tab's one stream. It carries every view that something on screen watches, and never gives up. */
export class LiveStream {
  connection: Connection = CONNECTING;
  private readonly watchers = new Map<string, number>();
  private readonly listeners = new Set<() => void>();
  private attempt: { url: string; abort: AbortController } | undefined;
  /** While connected, the timeout for the next event. Otherwise, the delay before the next attempt. */
  private timer: ReturnType<typeof setTimeout> | undefined;
  private failures = 0;
  private heardAt: Date | undefined;
  private visible = true;

  constructor(private readonly receive: (event: ServerEvent) => void) {}

  /** Adds a view until the returned function is called. */
  watch(view: string): () => void {
    this.count(view, 1);
    return () => this.count(view, -1);
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** A browser allows six connections to a host across all tabs, so a hidden tab closes its stream. */
  setVisible(visible: boolean): void {
    this.visible = visible;
    if (!visible && this.connection.status === 'live') this.announce(CONNECTING);
    this.sync();
  }

  reconnect(): void {
    this.disconnect();
    this.sync();
  }

  private count(view: string, change: number): void {
    const watchers = (this.watchers.get(view) ?? 0) + change;
    if (watchers > 0) this.watchers.set(view, watchers);
    else this.watchers.delete(view);
    // One render adds and removes several views; they should cost one request.
    queueMicrotask(() => this.sync());
  }

  private sync(): void {
    const views = [...this.watchers.keys()].sort();
    const url = this.visible && views.length > 0 ? apiPaths.stream(views) : undefined;
    if (url !== undefined && url === this.attempt?.url) return;
    this.disconnect();
    if (url === undefined) return;
    this.attempt = { url, abort: new AbortController() };
    void this.read(url, this.attempt.abort.signal);
  }

  private async read(url: string, signal: AbortSignal): Promise<void> {
    let cause = 'Sluice closed the connection.';
    try {
      this.expectEvent();
      for await (const event of readEvents(await request(url, { accept: 'text/event-stream', signal }))) {
        if (signal.aborted) return;
        if (event.event === 'reconnect') return this.reconnect();
        this.receive(event);
        this.heard();
      }
    } catch (error) {
      cause = problemOf(error).detail;
    }
    if (!signal.aborted) this.fail(cause);
  }

  private heard(): void {
    this.heardAt = new Date();
    this.failures = 0;
    this.expectEvent();
    if (this.connection.status !== 'live') this.announce({ status: 'live' });
  }

  private expectEvent(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.fail('Sluice has stopped answering.'), SILENCE_MS);
  }

  private fail(cause: string): void {
    this.disconnect();
    this.announce({ status: 'down', cause, dataFrom: this.heardAt?.toISOString() });
    this.timer = setTimeout(() => this.sync(), backoffMs(RETRY, this.failures++));
  }

  private disconnect(): void {
    clearTimeout(this.timer);
    this.attempt?.abort.abort();
    this.attempt = undefined;
  }

  private announce(connection: Connection): void {
    this.connection = connection;
    for (const listener of this.listeners) listener();
  }
}
