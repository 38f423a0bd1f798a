import { useSyncExternalStore } from 'react';

/** On either side, so that scrolling shows no gap and Tab finds a next row. */
const EXTRA_ROWS = 6;

/** As of the last event, while a table listens: to read it from the window in each render would force a layout. */
let viewport: Pick<Window, 'scrollY' | 'innerHeight'> | undefined;

function watchViewport(changed: () => void): () => void {
  const stopped = new AbortController();
  const measure = (): void => {
    viewport = { scrollY: window.scrollY, innerHeight: window.innerHeight };
    changed();
  };
  for (const event of ['scroll', 'resize'])
    window.addEventListener(event, measure, { signal: stopped.signal, passive: true });
  measure();
  return () => {
    stopped.abort();
    viewport = undefined;
  };
}

/** The rows near the screen, of `total` rows of one height that start `top` pixels down the page. */
export function useRowsInView(total: number, height: number, top: number): { first: number; end: number } {
  const rowAt = (y: number): number =>
    Math.max(0, Math.min(total - 1, Math.floor(((viewport ?? window).scrollY + y - top) / height)));
  const first = useSyncExternalStore(
    watchViewport,
    () => Math.max(0, rowAt(0) - EXTRA_ROWS),
    () => 0,
  );
  const end = useSyncExternalStore(
    watchViewport,
    () => Math.min(total, rowAt((viewport ?? window).innerHeight) + 1 + EXTRA_ROWS),
    () => 0,
  );
  return { first, end };
}
