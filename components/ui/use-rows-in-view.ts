import { useSyncExternalStore } from 'react';

/** On either side, so that scrolling shows no gap and Tab finds a next row. */
const EXTRA_ROWS = 6;

function watchViewport(changed: () => void): () => void {
  const stopped = new AbortController();
  for (const event of ['scroll', 'resize'])
    window.addEventListener(event, changed, { signal: stopped.signal, passive: true });
  return () => stopped.abort();
}

/** Of `total` rows of one height that start `top` pixels down the page, those from `first` up to `end` are near the screen. */
export function useRowsInView(total: number, height: number, top: number): { first: number; end: number } {
  const rowAt = (y: number): number =>
    Math.max(0, Math.min(total - 1, Math.floor((window.scrollY + y - top) / height)));
  const first = useSyncExternalStore(
    watchViewport,
    () => Math.max(0, rowAt(0) - EXTRA_ROWS),
    () => 0,
  );
  const end = useSyncExternalStore(
    watchViewport,
    () => Math.min(total, rowAt(window.innerHeight) + 1 + EXTRA_ROWS),
    () => 0,
  );
  return { first, end };
}
