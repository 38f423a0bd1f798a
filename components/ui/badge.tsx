import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Spinner } from './spinner';
import { type Tone, TONE_TEXT, TONE_TINT } from './tone';

interface Props {
  tone?: Tone;
  /** A dot for a state, a spinner for a transition. */
  mark?: 'dot' | 'spinner';
  children: ReactNode;
}

export function Badge({ tone = 'grey', mark, children }: Props): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex h-5.5 shrink-0 items-center gap-1.5 rounded-md px-2 text-xs font-medium whitespace-nowrap',
        TONE_TEXT[tone],
        TONE_TINT[tone],
      )}
    >
      {mark === 'dot' && <span className="size-1.5 rounded-full bg-current" />}
      {mark === 'spinner' && <Spinner className="-mx-0.5 size-3" />}
      {children}
    </span>
  );
}
