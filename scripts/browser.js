import { existsSync } from 'node:fs';
import path from 'node:path';
import { announce, run } from './steps.js';

/**
 * @param {string[]} names
 * @returns {string | undefined}
 */
export function findProgram(names) {
  const folders = [...(process.env.PATH ?? '').split(path.delimiter), '/usr/sbin'];
  return names
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find((file) => existsSync(file));
}

/**
 * The browser for the tests, installed if there is none.
 * @returns {Promise<string | undefined>} Undefined for Playwright's own.
 */
export async function findBrowser() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const present = process.env.SLUICE_TEST_BROWSER || findProgram(names);
  if (present) return present;
  const { chromium } = await import('@playwright/test');
  if (existsSync(chromium.executablePath())) return undefined;
  announce('Installing a browser');
  // Debian's package brings the system libraries that a bare container lacks. Ubuntu's is only a snap.
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release')) {
    run('apt-get', ['update', '-qq']);
    run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], {
      DEBIAN_FRONTEND: 'noninteractive',
    });
    return findProgram(names);
  }
  run('playwright', ['install', 'chromium']);
  return undefined;
}
