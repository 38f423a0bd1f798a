import { setTimeout as sleep } from 'node:timers/promises';
import { type KubeObject, objectKey } from '@/lib/kube/types';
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
  const wanted = new Map(changes.map((change, order) => [change.key, order]));
  const recorded: KubeObject<object, object>[] = [];
  const resourceVersion = await plane.kube.listEach<KubeObject<object, object>>(
    shape.changing,
    {},
    (object) => {
      const order = wanted.get(objectKey(object.metadata));
      if (order !== undefined) recorded[order] = object;
    },
  );
  const events = changes.map(({ queue, index }, order) => {
    const object = recorded[order];
    const patch: Partial<KubeObject<object, object>> = shape.change(queue, index, false).patch;
    // A version that the API server knows, so that a watch can resume from it.
    const changed = {
      ...object,
      metadata: { ...object?.metadata, resourceVersion },
      spec: { ...object?.spec, ...patch.spec },
      status: { ...object?.status, ...patch.status },
    };
    return `${JSON.stringify({ type: 'MODIFIED', object: changed })}\n`;
  });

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
