import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { type KubeClient, PAGE_SIZE } from '@/lib/kube/client';
import { type KubeList, objectKey, type Resource, resourcePath } from '@/lib/kube/types';
import { openWatch } from '@/lib/kube/watch';
import type { QueuesDelta } from '@/lib/model/stream';
import { timed } from './figures';
import type { Change, Load } from './load';
import { ADMITTED_PER_QUEUE } from './shapes';

/** The limit for start-up: the same paged lists, all at once, parsed and thrown away. */
export function bareList(kube: KubeClient, resources: Resource[]): Promise<number> {
  const list = async (resource: Resource): Promise<void> => {
    let token: string | undefined;
    do {
      const query = { limit: PAGE_SIZE, continue: token };
      token = (await kube.json<KubeList<unknown>>({ path: resourcePath(resource), query })).metadata.continue;
    } while (token);
  };
  return timed(() => Promise.all(resources.map(list)));
}

/** The limit for a change: when a plain watch hears of each object. */
export async function bareWatch(
  kube: KubeClient,
  resource: Resource,
  signal: AbortSignal,
): Promise<Map<string, number>> {
  const heardAt = new Map<string, number>();
  let { resourceVersion } = (
    await kube.json<KubeList<unknown>>({ path: resourcePath(resource), query: { limit: 1 } })
  ).metadata;
  let batches = await openWatch(kube, resource, resourceVersion, { signal });
  const follow = async (): Promise<void> => {
    for (; ; batches = await openWatch(kube, resource, resourceVersion, { signal })) {
      for await (const batch of batches) {
        for (const { type, object } of batch) {
          resourceVersion = object.metadata.resourceVersion;
          if (type !== 'BOOKMARK') heardAt.set(objectKey(object.metadata), performance.now());
        }
      }
    }
  };
  follow().catch((error: unknown) => signal.aborted || console.error('The bare watch ended:', error));
  return heardAt;
}

/**
 * One open stream of the queue list, compressed as a browser asks for it. It only notes when bytes arrive, and reads
 * them in `catchUp`, so that 500 viewers do not take from the server the cores that they would bring themselves.
 */
export class Viewer {
  readonly deltaTimes: number[] = [];
  /** Kept only by the viewer that reads them. */
  readonly deltas: string[] = [];
  private readonly unread: [at: number, bytes: Buffer][] = [];
  private readonly gunzip = createGunzip({ chunkSize: 1 << 18 }).setEncoding('latin1');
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

  static async open(url: string, keeps: boolean = false): Promise<Viewer> {
    const asking = get(`${url}/api/v1/stream?view=queues`, {
      agent: false,
      headers: { 'Accept-Encoding': 'gzip' },
    });
    const [response] = (await once(asking, 'response')) as [IncomingMessage];
    const viewer = new Viewer(response, keeps);
    while (!viewer.hasSnapshot) await (viewer.unread.length > 0 ? viewer.catchUp() : once(response, 'data'));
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

  /** For each change, the number of the first delta that showed it. */
  deltasShowing({ shape }: Load, changes: Change[]): (number | undefined)[] {
    const base = shape.movesTo === 'admitted' ? ADMITTED_PER_QUEUE : 0;
    const seen = new Map<string, [delta: number, moved: number][]>();
    for (const [index, text] of this.deltas.entries()) {
      for (const { id, counts } of (JSON.parse(text.slice(text.indexOf('{'))) as QueuesDelta).upserts) {
        if (counts) seen.set(id, [...(seen.get(id) ?? []), [index, counts[shape.movesTo] - base]]);
      }
    }
    return changes.map(
      ({ queue, moved }) => seen.get(shape.queueId(queue))?.find(([, shown]) => shown >= moved)?.[0],
    );
  }

  private read(text: string): void {
    // A snapshot comes in many chunks, and searching all of it for each would cost more than the server's work.
    if (!text.includes('\n')) return void (this.rest += text);
    const events = (this.rest + text).split('\n\n');
    this.rest = events.pop() ?? '';
    for (const event of events) {
      if (event.startsWith('event: snapshot')) this.hasSnapshot = true;
      if (!event.startsWith('event: delta')) continue;
      this.deltaTimes.push(this.arrivedAt);
      if (this.keeps) this.deltas.push(event);
    }
  }
}

/** The longest that another viewer had to wait for an answer while `work` ran. */
export async function longestBlock(url: string, work: () => Promise<unknown>): Promise<number> {
  let [longest, working] = [0, true];
  const ask = async (): Promise<void> => {
    while (working) {
      longest = Math.max(longest, await timed(async () => (await fetch(`${url}/healthz`)).text()));
      await sleep(5);
    }
  };
  await Promise.all([ask(), work().finally(() => (working = false))]);
  return longest;
}
