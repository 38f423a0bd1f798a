import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Frame } from '@/lib/views/frame';
import type { Subscription } from '@/lib/views/hub';
import { acceptsGzip } from './http';

// Deflate, no flags, no time, unknown system (RFC 1952).
const GZIP_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);
// A viewer this far behind is not reading. It gets no more changes, and fresh snapshots when it reads again.
const MOST_UNSENT_BYTES = 1024 * 1024;

/** The writing end of one viewer's server-sent events. */
export class EventStream {
  readonly subscriptions = new Map<string, Subscription>();
  private readonly gzip: boolean;
  private behind = false;
  /** Of the snapshots that may still be on their way. Counted as lag, a large one would only ever be followed by another. */
  private snapshotBytes = 0;

  constructor(
    request: IncomingMessage,
    private readonly response: ServerResponse,
  ) {
    this.gzip = acceptsGzip(request);
    // Without chunked framing an event is one write to the socket, which counts with hundreds of viewers.
    response.removeHeader('Transfer-Encoding');
    response.writeHead(200, {
      Connection: 'close',
      'Content-Type': 'text/event-stream; charset=utf-8',
      'Cache-Control': 'no-store, no-transform',
      // nginx would otherwise hold events back until its buffer is full.
      'X-Accel-Buffering': 'no',
      Vary: 'Accept-Encoding',
      ...(this.gzip && { 'Content-Encoding': 'gzip' }),
    });
    if (this.gzip) response.write(GZIP_HEADER);
    response.on('drain', () => this.catchUp());
    response.once('close', () => this.unsubscribe());
  }

  send(frame: Frame): void {
    this.behind ||= this.response.writableLength > MOST_UNSENT_BYTES + this.snapshotBytes;
    if (!this.behind) this.write(frame);
  }

  /** Takes the place of the view's earlier subscription, if it had one. */
  follow(view: string, subscription: Subscription): void {
    this.subscriptions.get(view)?.close();
    this.subscriptions.set(view, subscription);
    if (!this.behind) this.writeSnapshot(subscription);
  }

  /** A gzip stream ends without its trailer, whose checksum would cost every viewer a pass over every byte. */
  end(): void {
    this.unsubscribe();
    this.response.end();
  }

  private write(frame: Frame): void {
    if (!this.response.writableEnded) this.response.write(this.gzip ? frame.deflated : frame.plain);
  }

  private writeSnapshot(subscription: Subscription): void {
    const before = this.response.writableLength;
    this.write(subscription.snapshot());
    this.snapshotBytes += this.response.writableLength - before;
  }

  private catchUp(): void {
    this.snapshotBytes = 0;
    if (!this.behind) return;
    this.behind = false;
    for (const subscription of this.subscriptions.values()) this.writeSnapshot(subscription);
  }

  private unsubscribe(): void {
    for (const subscription of this.subscriptions.values()) subscription.close();
    this.subscriptions.clear();
  }
}
