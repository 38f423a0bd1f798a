// `node scripts/test.js` runs every check. `node scripts/test.js e2e ARGUMENTS` runs one, with its tool's arguments.

import { findBrowser } from './browser.js';
import { buildAll } from './bundles.js';
import { announce, installDependencies, run } from './steps.js';

/** @type {Record<string, (args: string[]) => void | Promise<void>>} */
const CHECKS = {
  lint: () => run('npm', ['run', '--silent', 'lint']),
  types: () => run('tsc', []),
  unit: (args) => run('vitest', ['run', '--project', 'unit', ...args]),
  async cluster(args) {
    await buildAll();
    run('vitest', ['run', '--project', 'cluster', ...args]);
  },
  async e2e(args) {
    await buildAll();
    run('playwright', ['test', ...args], { SLUICE_TEST_BROWSER: await findBrowser() });
  },
};

const [only, ...args] = process.argv.slice(2);
if (only && !Object.hasOwn(CHECKS, only)) {
  console.error(`There is no check "${only}". The checks are ${Object.keys(CHECKS).join(', ')}.`);
  process.exit(2);
}
await installDependencies();
for (const [name, check] of Object.entries(CHECKS)) {
  if (only && name !== only) continue;
  announce(`Checking: ${name}`);
  await check(args);
}
