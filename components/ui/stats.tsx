import type { ReactNode } from 'react';
import { Skeleton } from './skeleton';

/** A strip of four or five headline figures. */
export function Stats({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={label}>
      <dl className="bg-line shadow-card grid grid-cols-2 gap-px overflow-hidden rounded-lg border md:auto-cols-fr md:grid-flow-col md:grid-cols-none">
        {children}
      </dl>
    </section>
  );
}

interface Props {
  label: string;
  /** `undefined` while loading. */
  value: ReactNode;
  note?: ReactNode;
}

export function Stat({ label, value, note }: Props): ReactNode {
  return (
    <div className="bg-surface min-w-0 px-4 py-3 max-md:last:odd:col-span-2">
      <dt className="text-soft text-xs font-medium">{label}</dt>
      <dd className="mt-0.5 flex h-8 items-center text-2xl font-semibold tracking-tight tabular-nums">
        {value === undefined ? <Skeleton className="h-6 w-14" /> : value}
      </dd>
      <dd className="text-dim min-h-5 text-xs leading-5 wrap-anywhere">{note}</dd>
    </div>
  );
}
