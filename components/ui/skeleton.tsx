import clsx from 'clsx';
import type { ReactNode } from 'react';

export function Skeleton({ className }: { className: string }): ReactNode {
  return <span className={clsx('bg-hover block rounded motion-safe:animate-pulse', className)} />;
}

const WIDTHS = ['w-40', 'w-56', 'w-32', 'w-48'];

export function SkeletonRows({ label, rows = 8 }: { label: string; rows?: number }): ReactNode {
  return (
    <div role="status" aria-label={label} className="divide-y">
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className="flex h-11 items-center justify-between px-4">
          <Skeleton className={clsx('h-3', WIDTHS[row % WIDTHS.length])} />
          <Skeleton className="h-3 w-1/4" />
        </div>
      ))}
    </div>
  );
}
