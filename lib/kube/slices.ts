import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 4;

/** Visits many items, yielding to the event loop regularly so that other requests are served. */
export async function inSlices<Item>(items: Iterable<Item>, visit: (item: Item) => unknown): Promise<void> {
  let until = performance.now() + SLICE_MS;
  for (const item of items) {
    visit(item);
    if (performance.now() < until) continue;
    await setImmediate();
    until = performance.now() + SLICE_MS;
  }
}
