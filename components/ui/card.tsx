import clsx from 'clsx';
import type { ReactNode } from 'react';

interface Props {
  title?: string;
  /** Its name for a screen reader, where it has no title. */
  label?: string;
  className?: string;
  children: ReactNode;
}

/** `overflow-clip` rounds the content's corners and, unlike `hidden`, lets a table's head stick. */
export function Card({ title, label = title, className, children }: Props): ReactNode {
  return (
    <section
      aria-label={label}
      className={clsx('bg-surface shadow-card overflow-clip rounded-lg border', className)}
    >
      {title && <h2 className="flex h-10 items-center border-b px-4 font-semibold">{title}</h2>}
      {children}
    </section>
  );
}
