'use client';

import { usePathname, useRouter } from 'next/navigation';
import { type ReactNode, useEffect } from 'react';
import { useSession } from '@/lib/client/queries';
import type { Theme } from '@/lib/client/theme';
import { paths } from '@/lib/paths';
import { Header } from './header';
import { StaleBanners } from './stale-banners';
import { usePreloadedDialogs } from './use-action-dialog';

interface Props {
  theme: Theme;
  children: ReactNode;
}

/** A tenant's front page is their own. A link to a search of the queue list still leads there. */
function useTenantLanding(): void {
  const router = useRouter();
  const atFront = usePathname() === paths.queues();
  const tenant = useSession()?.tenant;
  useEffect(() => {
    if (tenant && atFront && !window.location.search) router.replace(paths.tenant());
  }, [tenant, atFront, router]);
}

function Frame({ theme, children }: Props): ReactNode {
  useTenantLanding();
  usePreloadedDialogs();
  return (
    <>
      <Header theme={theme} />
      <main
        id="content"
        tabIndex={-1}
        className="mx-auto max-w-360 space-y-4 px-3 pt-5 pb-24 outline-none sm:px-6 sm:pt-6"
      >
        <StaleBanners />
        {children}
      </main>
    </>
  );
}

/** The frame asks the API for what only a viewer may have, so the sign-in page goes without it. */
export function Shell({ theme, children }: Props): ReactNode {
  return usePathname() === paths.signIn() ? children : <Frame theme={theme}>{children}</Frame>;
}
