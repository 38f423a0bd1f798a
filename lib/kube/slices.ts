import { setImmediate, setTimeout } from 'node:timers/promises';

const SLICE_MS = 4;

let priority: Promise<unknown> | undefined;

/** Lets other requests be served. Long work calls it between its steps. */
export async function giveWay(): Promise<void> {
  await setImmediate();
  await priority;
}

/** Makes long work rest until `work` settles, but no longer than `mostMs`. */
export function giveWayTo(work: Promise<unknown>, mostMs: number): void {
  priority = Promise.race([work.catch(() => {}), setTimeout(mostMs, undefined, { ref: false })]);
}

/** Visits many items, yielding to the event loop regularly so that other requests are served. */
export async function inSlices<Item>(items: Iterable<Item>, visit: (item: Item) => unknown): Promise<void> {
  let until = performance.now() + SLICE_MS;
  for (const item of items) {
    visit(item);
    if (performance.now() < until) continue;
    await giveWay();
    until = performance.now() + SLICE_MS;
  }
}
