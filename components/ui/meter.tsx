import clsx from 'clsx';
import type { ReactNode } from 'react';

interface Props {
  value: number;
  of: number;

  className?: string;
}

/** A bar that can pass 100%: what is beyond `of` has a colour of its own. Put the figures in text beside it. */
export function Meter({ value, of, className }: Props): ReactNode {
  const scale = Math.max(value, of) || 1;
  const width = (part: number): { width: string } => ({ width: `${(100 * part) / scale}%` });

  return (
    <span aria-hidden className={clsx('bg-line flex h-1.5 gap-px overflow-hidden rounded-full', className)}>
      <span style={width(Math.min(value, of))} className="bg-accent motion-safe:transition-[width]" />
      {value > of && <span style={width(value - of)} className="bg-violet" />}
    </span>
  );
}
