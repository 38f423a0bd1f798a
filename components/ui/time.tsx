import { type ReactNode, useSyncExternalStore } from 'react';
import { formatDuration, formatExactTime } from '@/lib/client/format';

const listeners = new Set<() => void>();
let ticker: ReturnType<typeof setInterval> | undefined;

/** One timer for every time on the page. Each renders again only when its own text changes. */
function everySecond(listener: () => void): () => void {
  if (listeners.size === 0) ticker = setInterval(() => listeners.forEach((notify) => notify()), 1000);
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) clearInterval(ticker);
  };
}

export function useClockText(describe: (now: number) => string): string {
  return useSyncExternalStore(
    everySecond,
    () => describe(Date.now()),
    () => '',
  );
}

export function Time({ at, children }: { at: string; children: string }): ReactNode {
  return (
    <time
      dateTime={at}
      // Not before it is wanted: the first date that a browser formats costs tens of milliseconds.
      onPointerEnter={({ currentTarget }) => (currentTarget.title = formatExactTime(at))}
      className="whitespace-nowrap tabular-nums"
    >
      {children}
    </time>
  );
}

/** How long ago `since` was, such as "12m", with the exact time on hover. */
export function Elapsed({ since, suffix = '' }: { since: string; suffix?: string }): ReactNode {
  const text = useClockText((now) => formatDuration(now - Date.parse(since)));
  return <Time at={since}>{text + suffix}</Time>;
}

export function Ago({ time }: { time: string }): ReactNode {
  return <Elapsed since={time} suffix=" ago" />;
}
