import { useEffect } from 'react';

const STORAGE_KEY = 'sluice-scroll';
const KEPT_PAGES = 50;
/** Live rows change the page's height for ever, so the position is held only for this long. */
const HOLD_MS = 15_000;
const INPUTS = ['wheel', 'touchstart', 'pointerdown', 'keydown'];

const address = (): string => location.pathname + location.search;

// A browser may deny storage. Positions then last only as long as the document.
function load(): Map<string, number> {
  try {
    return new Map(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]') as [string, number][]);
  } catch {
    return new Map();
  }
}

function store(positions: Map<string, number>): void {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...positions].slice(-KEPT_PAGES)));
  } catch {}
}

/**
 * Returns to where the page was after Back, Forward or a reload. The browser tries that too early, while the page
 * is still empty, so this tries again whenever the page grows, until the person takes over.
 */
export function useScrollRestoration(): void {
  useEffect(() => {
    const positions = load();
    let held: { address: string; top: number; until: number } | undefined;
    let last = address();
    const heldTop = (): number | undefined =>
      held?.address === address() && performance.now() < held.until ? held.top : undefined;
    const apply = (): void => {
      const top = heldTop();
      if (top !== undefined) window.scrollTo({ top });
    };
    const restore = (): void => {
      last = address();
      const top = positions.get(last);
      held = top ? { address: last, top, until: performance.now() + HOLD_MS } : undefined;
      apply();
    };
    const save = (): void => {
      if (heldTop() !== undefined) return;
      last = address();
      positions.delete(last);
      positions.set(last, window.scrollY);
    };

    const unmounted = new AbortController();
    const on = (event: string, listener: () => void): void =>
      window.addEventListener(event, listener, { signal: unmounted.signal, capture: true, passive: true });
    on('scroll', save);
    // A sort or a fold changes the address without a scroll, so the click that leaves the page saves too.
    for (const input of [...INPUTS, 'click'])
      on(input, () => {
        held = undefined;
        save();
      });
    // A link to a place on the same page fires this too.
    on('popstate', () => (location.hash && address() === last ? undefined : restore()));
    on('pagehide', () => store(positions));
    const growth = new ResizeObserver(apply);
    growth.observe(document.body);
    const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    if (arrival && arrival.type !== 'navigate') restore();
    return () => {
      unmounted.abort();
      growth.disconnect();
    };
  }, []);
}
