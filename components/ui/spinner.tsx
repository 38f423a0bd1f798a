import clsx from 'clsx';
import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';

export function Spinner({ className = 'size-3.5' }: { className?: string }): ReactNode {
  return <LoaderCircle aria-hidden className={clsx('shrink-0 motion-safe:animate-spin', className)} />;
}
