import clsx from 'clsx';
import type { ReactNode } from 'react';
import { withPrefix } from '@/lib/paths';

/** A background, because `next/image` would add 5 KB to every page's script for this one picture. */
export function Logo({ className }: { className: string }): ReactNode {
  const backgroundImage = `url("${withPrefix('/icon.svg')}")`;
  return <span style={{ backgroundImage }} className={clsx('block bg-contain', className)} />;
}
