import { ChevronRight } from 'lucide-react';
import Link from 'next/link';
import { Fragment, type ReactNode } from 'react';

export interface Crumb {
  label: string;
  href: string;
}

export function Breadcrumbs({ above, current }: { above: Crumb[]; current: string | undefined }): ReactNode {
  return (
    <nav aria-label="Breadcrumb" className="text-dim mb-1 flex items-center gap-1">
      {above.map(({ label, href }) => (
        <Fragment key={href}>
          <Link href={href} prefetch={false} className="hover:text-ink truncate rounded-sm first:shrink-0">
            {label}
          </Link>
          <ChevronRight aria-hidden className="size-3.5 shrink-0 opacity-60" />
        </Fragment>
      ))}
      <span aria-current="page" className="text-soft truncate">
        {current}
      </span>
    </nav>
  );
}
