import clsx from 'clsx';
import type { ReactNode } from 'react';

/** What the colours of a chart or a bar mean. `swatch` is the class that paints each. */
export function Legend({ entries }: { entries: readonly { label: ReactNode; swatch: string }[] }): ReactNode {
  return (
    <ul aria-label="Legend" className="text-dim flex flex-wrap gap-x-4 gap-y-1 text-xs">
      {entries.map(({ label, swatch }) => (
        <li key={swatch} className="flex items-center gap-1.5">
          <span className={clsx('size-2.5 shrink-0 rounded-xs', swatch)} />
          {label}
        </li>
      ))}
    </ul>
  );
}
