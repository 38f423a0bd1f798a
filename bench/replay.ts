import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeObject } from '@/lib/kube/types';
import type { FaultProxy } from '@/test/support/fault-proxy';
import type { Change, Load } from './load';

const PER_SECOND = 1000;
const SECONDS = 8;
const TICK_MS = 10;

/**
 * The API server cannot take 1,000 writes a second here. So this records the objects as it serves them, makes the
 * usual change to each, and plays those events into the open watches.
 */
export async function replay(load: Load, proxy: FaultProxy): Promise<Change[]> {
  const { shape, plane } = load;
  const changes = Array.from({ length: PER_SECOND * SECONDS }, () => load.nextChange() ?? []).flat();
  const wanted = new Map(changes.map((change, order) => [change.key, { change, order }]));
  const events: string[] = [];
  for await (const { items, metadata } of plane.kube.pages<KubeObject<object, object>>(shape.changing)) {
    for (const object of items) {
      const found = wanted.get(`${object.metadata.namespace}/${object.metadata.name}`);
      if (!found) continue;
      const patch: Partial<typeof object> = shape.change(found.change.queue, found.change.index, false).patch;
      // A version that the API server knows, so that a watch can resume from it.
      const changed = {
        ...object,
        metadata: { ...object.metadata, resourceVersion: metadata.resourceVersion },
        spec: { ...object.spec, ...patch.spec },
        status: { ...object.status, ...patch.status },
      };
      events[found.order] = `${JSON.stringify({ type: 'MODIFIED', object: changed })}\n`;
    }
  }

  // Watches that the proxy answers itself, so that none ends in the middle of the replay.
  const watches: NodeJS.WritableStream[] = [];
  const open = proxy.watches(shape.changing.plural);
  proxy.fault = (url, response) => {
    if (!url.searchParams.has('watch') || !url.pathname.endsWith(shape.changing.plural)) return false;
    response.writeHead(200).flushHeaders();
    return watches.push(response) > 0;
  };
  for (const response of open) response.end();
  while (watches.length < open.length) await sleep(TICK_MS);

  const startedAt = performance.now();
  for (let sent = 0; sent < events.length; await sleep(TICK_MS)) {
    const due = Math.ceil(((performance.now() - startedAt) * PER_SECOND) / 1000);
    const chunk = events.slice(sent, due).join('');
    for (const watch of watches) watch.write(chunk);
    sent = due;
  }
  return changes;
}
