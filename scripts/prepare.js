// npm runs this before it packs or links the project, in its own clone when it installs from a git URL, and after
// `npm ci` or `npm install` in a checkout.

import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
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

/**
 * For a git URL, npm runs an install of its own in a temporary clone. That one inherits --global, so it puts a link to
 * the clone where the package is about to be unpacked, and the command would vanish with the clone.
 * Gives that place, if it was so.
 */
function undoLinkToClone() {
  const { _PACOTE_NO_PREPARE_: inClone, npm_config_global_prefix: prefix = '' } = process.env;
  const place = path.join(prefix, 'lib', 'node_modules', 'sluice');
  if (!inClone || !existsSync(place) || realpathSync(place) !== ROOT) return undefined;
  unlinkSync(place);
  mkdirSync(place);
  return place;
}

/**
 * The link also took the place of the dependencies that npm had unpacked there, and npm does not unpack them again.
 * @param {string} place
 */
function restoreDependencies(place) {
  /** @type {{ packages: Record<string, { dev?: boolean }> }} */
  const { packages } = JSON.parse(readFileSync(path.join(ROOT, 'package-lock.json'), 'utf8'));
  for (const [folder, { dev }] of Object.entries(packages))
    if (folder && !dev && existsSync(path.join(ROOT, folder)))
      cpSync(path.join(ROOT, folder), path.join(place, folder), { recursive: true });
}

if (!installsCheckout) {
  const place = undoLinkToClone();
  await installDependencies();
  if (place) restoreDependencies(place);
  await buildAll();
} else if (existsSync(path.join(ROOT, 'node_modules', 'esbuild'))) {
  // Each npm script builds what it needs, and should not repeat the install that has just ended.
  await noteDependencies();
}
