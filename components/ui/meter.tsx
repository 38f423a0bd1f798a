import clsx from 'clsx';
import type { ReactNode } from 'react';

interface Props {
  value: number;
  of: number;
  /** `quota` turns amber when nearly full. */
  kind?: 'quota' | 'progress';
  className?: string;
}

const NEARLY_FULL = 0.9;

/** A bar that can pass 100%: what is beyond `of` has a colour of its own. Put the figures in text beside it. */
export function Meter({ value, of, kind = 'quota', className }: Props): ReactNode {
  const scale = Math.max(value, of) || 1;
  const width = (part: number): { width: string } => ({ width: `${(100 * part) / scale}%` });
  const full = kind === 'quota' && value >= of * NEARLY_FULL;
  return (
    <span aria-hidden className={clsx('bg-line flex h-1.5 gap-px overflow-hidden rounded-full', className)}>
      <span
        style={width(Math.min(value, of))}
        className={clsx('motion-safe:transition-[width]', full ? 'bg-full' : 'bg-accent')}
      />
      {value > of && <span style={width(value - of)} className="bg-violet" />}
    </span>
  );
}
