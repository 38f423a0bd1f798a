import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { createGunzip } from 'node:zlib';
import type { QueueList } from '@/lib/model/queues/queue';
import { applyDelta } from '@/lib/model/stream';
import { apiPaths } from '@/lib/paths';
import type { Change } from './load';
import { movedIn, type Shape } from './shapes';

// Only ends a hang.
const SNAPSHOT_MS = 150_000;

export interface ViewerOptions {
  views?: string[];
  headers?: Record<string, string>;
  /** Keeps the events, which most of a crowd need not. */
  keeps?: boolean;
  /** Closes it. */
  signal?: AbortSignal;
}

export interface StreamEvent {
  at: number;
  text: string;
}

export const dataOf = <Data>({ text }: StreamEvent): Data =>
  JSON.parse(text.slice(text.indexOf('{'))) as Data;

/**
 * One open stream, compressed as a browser asks for it. It only notes when bytes arrive, and reads them in `catchUp`,
 * so that 500 viewers do not take from the server the cores that they would bring themselves.
 */
export class Viewer {
  readonly deltaTimes: number[] = [];
  readonly deltaBytes: number[] = [];
  /** All but heartbeats, until they are taken out. */
  readonly kept: StreamEvent[] = [];
  private readonly unread: [at: number, bytes: Buffer][] = [];
  private readonly gunzip = createGunzip({ chunkSize: 1 << 18 }).setEncoding('latin1');
  private list: QueueList = { queues: [], sources: [], totals: [] };
  /** By queue id. */
  private readonly shown = new Map<string, [delta: number, moved: number][]>();
  private applied = 0;
  private hasSnapshot = false;
  private arrivedAt = NaN;
  private rest = '';

  private constructor(
    private readonly response: IncomingMessage,
    private readonly keeps: boolean,
  ) {
    response
      .on('data', (bytes: Buffer) => this.unread.push([performance.now(), bytes]))
      .on('error', () => {});
    this.gunzip.on('data', (text: string) => this.read(text));
  }

  static async open(
    url: string,
    { views = ['queues'], headers, keeps = false, signal }: ViewerOptions = {},
  ): Promise<Viewer> {
    const asking = get(url + apiPaths.stream(views), {
      agent: false,
      headers: { ...headers, 'Accept-Encoding': 'gzip' },
    });
    const [response] = (await once(asking, 'response')) as [IncomingMessage];
    if (response.statusCode !== 200) throw new Error(`The stream answered ${response.statusCode}`);
    const viewer = new Viewer(response, keeps);
    signal?.addEventListener('abort', () => viewer.close());
    const deadline = { signal: AbortSignal.timeout(SNAPSHOT_MS) };
    while (!viewer.hasSnapshot)
      await (viewer.unread.length > 0 ? viewer.catchUp() : once(response, 'data', deadline));
    return viewer;
  }

  get wireBytes(): number {
    return this.response.socket.bytesRead;
  }

  async catchUp(): Promise<void> {
    for (const [at, bytes] of this.unread.splice(0)) {
      this.arrivedAt = at;
      await new Promise((resolve) => this.gunzip.write(bytes, resolve));
    }
  }

  close(): void {
    this.response.destroy();
    this.gunzip.destroy();
  }

  /** For each change, the number of the first delta of the queue list that showed it. */
  deltasShowing(shape: Shape, changes: Change[]): (number | undefined)[] {
    for (const event of this.kept.splice(0)) {
      if (event.text.startsWith('event: snapshot')) this.list = dataOf(event);
      if (event.text.startsWith('event: delta')) this.apply(shape, event);
    }
    return changes.map(
      ({ queue, moved }) => this.shown.get(shape.queueId(queue))?.find(([, shown]) => shown >= moved)?.[0],
    );
  }

  private apply(shape: Shape, delta: StreamEvent): void {
    const before = new Set(this.list.queues);
    this.list = applyDelta(this.list, dataOf(delta));
    for (const row of this.list.queues) {
      if (before.has(row) || !row.counts) continue;
      this.shown.set(row.id, [...(this.shown.get(row.id) ?? []), [this.applied, movedIn(shape, row.counts)]]);
    }
    this.applied++;
  }

  private read(text: string): void {
    // A snapshot comes in many chunks, and searching all of it for each would cost more than the server's work.
    if (!text.includes('\n')) return void (this.rest += text);
    const events = (this.rest + text).split('\n\n');
    this.rest = events.pop() ?? '';
    for (const event of events) {
      if (this.keeps && !event.startsWith('event: heartbeat'))
        this.kept.push({ at: this.arrivedAt, text: event });
      if (event.startsWith('event: snapshot')) this.hasSnapshot = true;
      if (!event.startsWith('event: delta')) continue;
      this.deltaTimes.push(this.arrivedAt);
      this.deltaBytes.push(event.length);
    }
  }
}
