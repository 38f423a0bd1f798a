import '@fontsource-variable/inter';
import './globals.css';
import type { Metadata } from 'next';
import { cookies } from 'next/headers';
import type { ReactNode } from 'react';
import { Providers } from '@/components/shell/providers';
import { Shell } from '@/components/shell/shell';
import { parseTheme, THEME_COOKIE } from '@/lib/client/theme';
import { withPrefix } from '@/lib/paths';

export const metadata: Metadata = {
  title: { default: 'Sluice', template: '%s · Sluice' },
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  // Reading a cookie also makes every page dynamic, which the script nonce needs.
  const theme = parseTheme((await cookies()).get(THEME_COOKIE)?.value);
  return (
    <html lang="en" data-theme={theme}>
      <head>
        {/* Not in `metadata`, which Next removes during a navigation: the browser would then ask for /favicon.ico. */}
        <link rel="icon" href={withPrefix('/icon.svg')} />
      </head>
      <body>
        <Providers>
          <Shell theme={theme}>{children}</Shell>
        </Providers>
      </body>
    </html>
  );
}
