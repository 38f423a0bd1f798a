// `node scripts/test.js` runs every check, and `node scripts/test.js quick` those of the everyday loop.
// `node scripts/test.js e2e ARGUMENTS` runs one, with its tool's arguments.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { findBrowser } from './browser.js';
import { buildAll } from './bundles.js';
import { announce, installDependencies, run } from './steps.js';

/** @type {Record<string, (args: string[]) => void | Promise<void>>} */
const CHECKS = {
  lint: () => run('npm', ['run', '--silent', 'lint']),
  types: () => run('tsc', []),
  unit: (args) => run('vitest', ['run', '--project', 'unit', '--project', 'component', ...args]),
  smoke: () => run('vitest', ['run', '--project', 'cluster', 'test/smoke.test.ts']),
  async cluster(args) {
    await buildAll();
    run('vitest', ['run', '--project', 'cluster', ...args]);
  },
  async e2e(args) {
    await buildAll();
    run('playwright', ['test', ...args], { SLUICE_TEST_BROWSER: await findBrowser() });
  },
};

/**
 * Runs the lanes side by side, and each lane's checks in turn. A failure stops no other check.
 * @param {string[][]} lanes
 */
async function runLanes(lanes) {
  /** @type {string[]} */
  const failed = [];
  const runLane = async (/** @type {string[]} */ names) => {
    for (const name of names) {
      const [code] = await once(
        spawn(process.execPath, [import.meta.filename, name], { stdio: 'inherit' }),
        'exit',
      );
      if (code !== 0) failed.push(name);
    }
  };
  await Promise.all(lanes.map(runLane));
  announce(failed.length > 0 ? `Failed: ${failed.join(', ')}` : `Passed: ${lanes.flat().join(', ')}`);
  if (failed.length > 0) process.exit(1);
}

const [only, ...args] = process.argv.slice(2);
const check = only && Object.hasOwn(CHECKS, only) ? CHECKS[only] : undefined;
if (only && only !== 'quick' && !check) {
  console.error(`There is no check "${only}". The checks are quick, ${Object.keys(CHECKS).join(', ')}.`);
  process.exit(2);
}
await installDependencies();
if (check) {
  announce(`Checking: ${only}`);
  await check(args);
} else {
  // The smoke test also fetches the control plane's programs, before the two long suites both want them.
  await runLanes([['lint'], ['types', 'unit', 'smoke']]);
  if (!only) {
    await buildAll();
    await runLanes([['cluster'], ['e2e']]);
  }
}
