import type { LaunchOptions } from '@playwright/test';

/** The Chromium that SLUICE_TEST_BROWSER names, else Playwright's own. It talks to nothing but the page. */
export const launchOptions: LaunchOptions = {
  executablePath: process.env.SLUICE_TEST_BROWSER || undefined,
  args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--no-pings'],
};
