import type { ReactNode } from 'react';
import { Ago, Elapsed } from './time';

/** For things that are read rather than compared: conditions, events, past actions. */
export function EntryList({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ul aria-label={label} className="divide-y">
      {children}
    </ul>
  );
}

interface Props {
  heading: ReactNode;
  time: string | undefined;
  /** It is a state that began at `time` and still holds. "Live, 5m ago" would read as old news. */
  lasting?: boolean;
  children?: ReactNode;
}

export function Entry({ heading, time, lasting, children }: Props): ReactNode {
  return (
    <li className="px-4 py-3 wrap-anywhere">
      <div className="flex items-start justify-between gap-4">
        <div className="flex flex-wrap items-center gap-x-2">{heading}</div>
        <span className="text-dim text-xs leading-5 whitespace-nowrap">
          {time &&
            (lasting ? (
              <>
                for <Elapsed since={time} />
              </>
            ) : (
              <Ago time={time} />
            ))}
        </span>
      </div>
      <div className="text-soft mt-0.5 space-y-1">{children}</div>
    </li>
  );
}
