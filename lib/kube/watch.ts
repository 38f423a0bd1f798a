import { StringDecoder } from 'node:string_decoder';
import type { KubeClient, ListOptions } from './client';
import { errorFromStatus, KubeError, type StatusBody } from './errors';
import { type KubeObject, type Resource, resourcePath } from './types';

export interface WatchEvent<T> {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK';
  object: T;
}

// A quiet watch sends nothing, bookmarks included, so its scheduled end is the only heartbeat.
// Ending it this often lets a frozen API server show as stale within 30 s.
const WATCH_SECONDS = 20;
export const WATCH_SILENCE_MS = 25_000;

/** Resolves once the API server has accepted the watch. Events come in batches, as they arrived. */
export async function openWatch<T extends KubeObject>(
  client: KubeClient,
  resource: Resource,
  resourceVersion: string,
  { namespace, labelSelector, fieldSelector, signal }: ListOptions,
): Promise<AsyncIterable<WatchEvent<T>[]>> {
  const { chunks } = await client.open({
    path: resourcePath(resource, { namespace }),
    query: {
      watch: true,
      allowWatchBookmarks: true,
      timeoutSeconds: WATCH_SECONDS,
      resourceVersion,
      labelSelector,
      fieldSelector,
    },
    signal,
    silenceMs: WATCH_SILENCE_MS,
  });
  return parseEvents<T>(chunks);
}

export async function* parseEvents<T>(chunks: AsyncIterable<Buffer>): AsyncGenerator<WatchEvent<T>[]> {
  const decoder = new StringDecoder('utf8');
  let unfinished = '';
  for await (const chunk of chunks) {
    const lines = decoder.write(chunk).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield lines.filter((line) => line.trim()).map((line) => parseEvent<T>(line));
  }
  if (unfinished.trim()) throw new KubeError('unreachable', 'the watch ended in the middle of an event');
}

function parseEvent<T>(line: string): WatchEvent<T> {
  let event: { type?: string; object?: StatusBody & Partial<KubeObject> } | null;
  try {
    event = JSON.parse(line) as typeof event;
  } catch {
    throw new KubeError('failed', 'the watch sent an event that is not JSON');
  }
  if (event?.type === 'ERROR') throw errorFromStatus(event.object?.code ?? 500, event.object ?? {});
  if (!event?.object?.metadata) throw new KubeError('failed', 'the watch sent an event without an object');
  return event as WatchEvent<T>;
}
