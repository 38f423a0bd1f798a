import { usePathname } from 'next/navigation';
import type { ComponentProps, ReactNode } from 'react';
import { type UrlChanges, useUrlState } from '@/lib/client/url-state';
import { viewName } from '@/lib/model/stream';
import { withPrefix } from '@/lib/paths';

/** A link to this page with other parameters. Following it needs no request for the page, and Back undoes it. */
export function UrlLink({
  changes,
  children,
  ...rest
}: ComponentProps<'a'> & { changes: UrlChanges }): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  return (
    <a
      {...rest}
      href={viewName(withPrefix(usePathname()), { ...Object.fromEntries(parameters), ...changes })}
      onClick={(event) => {
        if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
        event.preventDefault();
        updateUrl(changes, 'push');
      }}
    >
      {children}
    </a>
  );
}
