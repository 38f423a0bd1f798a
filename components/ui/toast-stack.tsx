import { type ReactNode, useLayoutEffect, useRef, useState, useSyncExternalStore } from 'react';
import { Button } from './button';

const PHONE = '(width < 40rem)';

function watchWidth(changed: () => void): () => void {
  const media = matchMedia(PHONE);
  media.addEventListener('change', changed);
  return () => media.removeEventListener('change', changed);
}

export type ToastStatus = 'working' | 'done' | 'info' | 'unknown' | 'failed';

interface Props {
  /** Oldest first. */
  toasts: { id: number; status: ToastStatus; content: ReactNode }[];
}

/** Shows the newest few, and counts the others. The page grows by its height, so any row can be scrolled clear. */
export function ToastStack({ toasts }: Props): ReactNode {
  const most = useSyncExternalStore(
    watchWidth,
    () => (matchMedia(PHONE).matches ? 1 : 3),
    () => 1,
  );
  const earlier = toasts.slice(0, -most);
  const failures = earlier.filter(({ status }) => status === 'failed').length;
  const unknown = earlier.filter(({ status }) => status === 'unknown').length;
  const [expanded, setExpanded] = useState(false);
  if (expanded && earlier.length === 0) setExpanded(false);

  const stack = useRef<HTMLElement>(null);
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setHeight(stack.current?.offsetHeight ?? 0));
    if (stack.current) observer.observe(stack.current);
    return () => observer.disconnect();
  }, []);

  return (
    <>
      <div style={height > 0 ? { height } : undefined} />
      {/* Names are at the left of a table and its menus at the far right, so it lies between them. */}
      <section
        ref={stack}
        aria-label="Notifications"
        aria-live="polite"
        className="pointer-events-none fixed right-3 bottom-3 z-30 flex w-[calc(100vw-1.5rem)] flex-col gap-2 *:pointer-events-auto sm:right-20 sm:w-88 [body:has([data-selection-bar])_&]:bottom-15 md:[body:has([data-selection-bar])_&]:bottom-19"
      >
        {earlier.length > 0 && (
          <Button
            aria-live="off"
            aria-expanded={expanded}
            onClick={() => setExpanded(!expanded)}
            className="self-end"
          >
            {expanded ? 'Show fewer' : `${earlier.length} earlier`}
            {!expanded && failures > 0 && <span className="text-red"> {failures} failed</span>}
            {!expanded && unknown > 0 && <span className="text-amber"> {unknown} not known</span>}
          </Button>
        )}
        <div
          className={expanded ? 'flex max-h-[70dvh] flex-col gap-2 overflow-y-auto' : 'flex flex-col gap-2'}
        >
          {/* The others stay mounted, to follow their actions, and a screen reader still hears how those end. */}
          {toasts.map(({ id, content }, index) => (
            <div
              key={id}
              className={!expanded && index < earlier.length ? 'not-focus-within:sr-only' : undefined}
            >
              {content}
            </div>
          ))}
        </div>
      </section>
    </>
  );
}
