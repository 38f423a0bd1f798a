import { PassThrough, type Writable } from 'node:stream';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { Subscription } from '@/lib/views/live/broadcaster';
import type { Frame } from '@/lib/views/live/frame';
import { streamedResponse, UNBUFFERED } from './responses';
import type { Call } from './route';

export const EVENT_STREAM_HEADERS = { 'Content-Type': 'text/event-stream; charset=utf-8', ...UNBUFFERED };

// Deflate, no flags, no time, unknown system (RFC 1952).
const GZIP_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);
// A viewer this far behind is not reading. It gets no more changes, and fresh snapshots when it reads again.
const MAX_UNSENT_BYTES = 1024 * 1024;

/** The writing end of one viewer's server-sent events. */
export class EventStream {
  readonly subscriptions = new Map<string, Subscription>();
  private behind = false;
  /** Snapshot bytes that may be unsent. If they counted as lag, each large snapshot would trigger another. */
  private snapshotBytes = 0;

  constructor(
    private readonly body: Writable,
    private readonly gzip: boolean = false,
  ) {
    if (gzip) body.write(GZIP_HEADER);
    body.on('drain', () => this.catchUp());
    body.once('close', () => this.unsubscribe());
  }

  send(frame: Frame): void {
    this.behind ||= this.body.writableLength > MAX_UNSENT_BYTES + this.snapshotBytes;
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
    this.body.end();
  }

  private write(frame: Frame): void {
    if (this.body.writableEnded) return;
    // Left to itself, a response holds its bytes back until all else that the change sets off has run.
    this.body.cork();
    this.body.write(this.gzip ? frame.deflated : frame.plain);
    this.body.uncork();
  }

  private writeSnapshot(subscription: Subscription): void {
    const before = this.body.writableLength;
    const snapshot = subscription.snapshot();
    if (snapshot) this.write(snapshot);
    this.snapshotBytes += this.body.writableLength - before;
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

/**
 * Writes to Node's response where there is one, because Next drops a route's Content-Encoding and pipes each event
 * through Web streams. With 100 queues and 300 viewers, a change took 11 ms of CPU this way and 33 ms through Next,
 * and the first view 4 KB against 76 KB. In development and in the command's own process, it is a plain `Response`.
 */
export function openEventStream({ request, responseHeaders, outgoing }: Call): [EventStream, Response] {
  if (!outgoing) {
    const body = new PassThrough();
    return [new EventStream(body), streamedResponse(body, EVENT_STREAM_HEADERS)];
  }
  const gzip = /\bgzip\b(?!\s*;\s*q=0(?![.\d]*[1-9]))/.test(request.headers.get('accept-encoding') ?? '');
  // Without chunked framing an event is one write to the socket, which counts with hundreds of viewers.
  outgoing.removeHeader('Transfer-Encoding');
  outgoing.writeHead(200, {
    ...EVENT_STREAM_HEADERS,
    Connection: 'close',
    Vary: 'Accept-Encoding',
    'Set-Cookie': responseHeaders.getSetCookie(),
    ...(gzip && { 'Content-Encoding': 'gzip' }),
  });
  return [new EventStream(outgoing, gzip), new Response(null, RESPONSE_ALREADY_SENT)];
}
