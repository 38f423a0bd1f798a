'use client';

import type { ReactNode } from 'react';
import type { Theme } from '@/lib/client/theme';
import { Header } from './header';
import { StaleBanners } from './stale-banners';

export function Shell({ theme, children }: { theme: Theme; children: ReactNode }): ReactNode {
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
