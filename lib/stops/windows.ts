import { isoTime } from '@/lib/model/common/clock';
import type { StopSpec } from '@/lib/stops/resource/definition';

export type Window = Pick<StopSpec, 'start' | 'end'>;

/**
 * When the windows that are open at `from` have all closed, counting those that touch or overlap them as one.
 * It is `from` if none is open then, and infinite if one has no end.
 */
export function endOfWindows(windows: Window[], from: number): number {
  const startOf = ({ start }: Window): number => Date.parse(start ?? isoTime(from));
  let last = from;
  for (const window of windows.toSorted((a, b) => startOf(a) - startOf(b)))
    if (startOf(window) <= last) last = Math.max(last, window.end ? Date.parse(window.end) : Infinity);
  return last;
}
