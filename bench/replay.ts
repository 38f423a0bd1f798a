import { setTimeout as sleep } from 'node:timers/promises';
import { type KubeObject, objectKey } from '@/lib/kube/types';
import { waitFor } from '@/sandbox/support/wait';
import type { FaultProxy } from '@/test/support/fault-proxy';
import type { Change, Load } from './load';
import type { Shape } from './shapes';

const PER_SECOND = 1000;
const SECONDS = 8;
const TICK_MS = 10;

type Recorded = KubeObject<object, object>;

/** The watch event for the usual change to `object`. */
export function changeEvent(
  shape: Shape,
  { queue, index }: Change,
  object: Recorded | undefined,
  resourceVersion: string,
): string {
  const patch: Partial<Recorded> = shape.change(queue, index, false).patch;
  const changed = {
    ...object,
    metadata: { ...object?.metadata, resourceVersion },
    spec: { ...object?.spec, ...patch.spec },
    status: { ...object?.status, ...patch.status },
  };
  return `${JSON.stringify({ type: 'MODIFIED', object: changed })}\n`;
}

export interface Recording {
  changes: Change[];
  events: string[];
}

/**
 * The API server cannot take 1,000 writes a second here. So this records the objects as it serves them, and makes the
 * usual change to each. Nothing is written, so a server that is played these is out of step with the load afterwards.
 */
export async function record(load: Load): Promise<Recording> {
  const { shape, plane } = load;
  await load.makeRoom(PER_SECOND * SECONDS);
  const changes = load.peek(PER_SECOND * SECONDS);
  const wanted = new Map(changes.map((change, order) => [change.key, order]));
  const recorded: Recorded[] = [];
  const resourceVersion = await plane.kube.listEach<Recorded>(shape.changing, {}, (object) => {
    const order = wanted.get(objectKey(object.metadata));
    if (order !== undefined) recorded[order] = object;
  });
  // A version that the API server knows, so that a watch can resume from it.
  return {
    changes,
    events: changes.map((change, order) => changeEvent(shape, change, recorded[order], resourceVersion)),
  };
}

/** Plays the events into the open watches, once there are `watchers` of them. */
export async function replay(
  { shape }: Load,
  { changes, events }: Recording,
  proxy: FaultProxy,
  watchers: number,
): Promise<Change[]> {
  // Watches that the proxy answers itself, so that none ends in the middle of the replay.
  const watches: NodeJS.WritableStream[] = [];
  await waitFor('the watches', () => proxy.watches(shape.changing.plural).length === watchers);
  proxy.fault = (url, response) => {
    if (!url.searchParams.has('watch') || !url.pathname.endsWith(shape.changing.plural)) return false;
    response.writeHead(200).flushHeaders();
    return watches.push(response) > 0;
  };
  for (const response of proxy.watches(shape.changing.plural)) response.end();
  await waitFor('the watches to resume', () => watches.length === watchers);
  proxy.fault = undefined;

  const startedAt = performance.now();
  for (let sent = 0; sent < events.length; await sleep(TICK_MS)) {
    const due = Math.ceil(((performance.now() - startedAt) * PER_SECOND) / 1000);
    const chunk = events.slice(sent, due).join('');
    for (const watch of watches) watch.write(chunk);
    sent = due;
  }
  return changes;
}
