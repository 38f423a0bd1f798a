import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';
import { Spinner } from './spinner';

const BASE =
  'inline-flex h-8 shrink-0 items-center justify-center gap-1.5 rounded-md text-sm font-medium whitespace-nowrap select-none aria-disabled:cursor-not-allowed aria-disabled:opacity-50';

const VARIANTS = {
  primary: 'bg-accent text-on-solid shadow-card not-aria-disabled:hover:brightness-110',
  danger: 'bg-red text-on-solid shadow-card not-aria-disabled:hover:brightness-110',
  secondary: 'border border-line-strong bg-surface text-ink shadow-card not-aria-disabled:hover:bg-hover',
  ghost: 'text-soft not-aria-disabled:hover:bg-hover not-aria-disabled:hover:text-ink aria-expanded:bg-hover',
};

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof VARIANTS;
  /** With no children, give an `aria-label`. */
  icon?: LucideIcon;
  busy?: boolean;
}

/** A disabled button stays focusable, so that a keyboard can reach the reason. */
export function Button({
  variant = 'secondary',
  icon: Icon,
  busy = false,
  disabled = false,
  onClick,
  className,
  children,
  ...rest
}: ButtonProps): ReactNode {
  const inert = disabled || busy;
  return (
    <button
      type="button"
      aria-disabled={inert || undefined}
      onClick={inert ? (event) => event.preventDefault() : onClick}
      className={clsx(BASE, VARIANTS[variant], children ? 'px-3' : 'w-8', className)}
      {...rest}
    >
      {busy ? (
        <Spinner />
      ) : (
        Icon && <Icon aria-hidden className={children ? 'size-3.5 opacity-80' : 'size-4'} />
      )}
      {children}
    </button>
  );
}

export function ButtonLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Link href={href} prefetch={false} className={clsx(BASE, VARIANTS.secondary, 'px-3')}>
      {children}
    </Link>
  );
}
