'use client';

import { usePathname, useRouter } from 'next/navigation';
import { type ReactNode, useEffect } from 'react';
import { useNotifications } from '@/components/notifications/use-notifications';
import { preloadChunks } from '@/components/ui/chunk';
import { useConnection } from '@/lib/client/live';
import { useSession } from '@/lib/client/queries';
import { useScrollRestoration } from '@/lib/client/scroll-restoration';
import type { Theme } from '@/lib/client/theme';
import { paths } from '@/lib/paths';
import { Header } from './header';
import { StaleBanners } from './stale-banners';
import { usePreloadedDialogs } from './use-action-dialog';

interface Props {
  theme: Theme;
  children: ReactNode;
}

/** Sends a tenant from the front page to their own. A link to a search of the queue list is left alone. */
function useTenantLanding(): void {
  const router = useRouter();
  const atFront = usePathname() === paths.queues();
  const tenant = useSession()?.tenant;
  useEffect(() => {
    if (tenant && atFront && !window.location.search) router.replace(paths.tenant());
  }, [tenant, atFront, router]);
}

/** Once the stream has answered, so that menus do not compete with the page's data, and still open in an outage. */
function usePreloadedChunks(): void {
  const live = useConnection().connection.status === 'live';
  const pathname = usePathname();
  useEffect(() => {
    if (live) preloadChunks();
  }, [live, pathname]);
}

function Frame({ theme, children }: Props): ReactNode {
  useTenantLanding();
  usePreloadedChunks();
  usePreloadedDialogs();
  useScrollRestoration();
  useNotifications();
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

/** The frame's API calls need a signed-in user, so the sign-in page is rendered without it. */
export function Shell({ theme, children }: Props): ReactNode {
  return usePathname() === paths.signIn() ? children : <Frame theme={theme}>{children}</Frame>;
}
