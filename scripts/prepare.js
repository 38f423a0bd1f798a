// npm runs this before it packs or links the project, in its own clone when it installs from a git URL, and after
// `npm ci` or `npm install` in a checkout.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { buildAll } from './bundles.js';
import { installDependencies, noteDependencies, ROOT } from './steps.js';

const {
  npm_command: command = '',
  npm_config_global: global,
  npm_config_local_prefix: project,
} = process.env;
const installsCheckout =
  /^(ci|install)/.test(command) && global !== 'true' && path.resolve(project ?? '/') === ROOT;

if (!installsCheckout) {
  await installDependencies();
  await buildAll();
} else if (existsSync(path.join(ROOT, 'node_modules', 'esbuild'))) {
  // Each npm script builds what it needs, and should not repeat the install that has just ended.
  await noteDependencies();
}
