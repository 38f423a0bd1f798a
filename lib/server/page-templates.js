// Next fixes its base path when it builds, and Sluice learns its URL prefix when it starts. So the pages are built with
// a placeholder, and the files that hold it are kept as templates. Plain JavaScript, because the build scripts use it.

import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';

export const PLACEHOLDER = '/sluiceurlprefix';

const TEMPLATES = 'templates';
// In a regular expression its slash is escaped, and in JSON once more.
const ANY_FORM = new RegExp(`(\\\\*)${PLACEHOLDER}`, 'g');

/**
 * @param {string} root
 * @param {string} part
 * @returns {string[]} Relative to the root.
 */
function filesIn(root, part = '.') {
  return readdirSync(path.join(root, part), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(root, path.join(entry.parentPath, entry.name)));
}

/**
 * Unlike `cpSync`, it does not pass on the modes of a read-only installation.
 * @param {string} from
 * @param {string} to
 * @param {string} file
 */
function copy(from, to, file) {
  mkdirSync(path.dirname(path.join(to, file)), { recursive: true });
  writeFileSync(path.join(to, file), readFileSync(path.join(from, file)));
}

/**
 * @param {string} build
 * @param {string} target
 * @param {string} prefix
 */
function fillTemplates(build, target, prefix) {
  for (const file of filesIn(path.join(build, TEMPLATES))) {
    const filled = readFileSync(path.join(build, TEMPLATES, file), 'utf8').replace(ANY_FORM, (_, escape) =>
      prefix.replaceAll('/', `${escape}/`),
    );
    writeFileSync(path.join(target, file), filled);
  }
}

/**
 * Sets a fresh build's templates aside and fills them with no prefix, so that serving at the root writes nothing.
 * @param {string} build
 */
export function keepTemplates(build) {
  for (const file of ['next.config.js', ...filesIn(build, '.next')]) {
    if (readFileSync(path.join(build, file)).includes(PLACEHOLDER))
      copy(build, path.join(build, TEMPLATES), file);
  }
  fillTemplates(build, build, '');
}

/**
 * Makes `target`, an empty folder, a build for `prefix`.
 * @param {string} build
 * @param {string} target
 * @param {string} prefix
 */
export function copyWithPrefix(build, target, prefix) {
  symlinkSync(path.join(build, 'node_modules'), path.join(target, 'node_modules'), 'junction');
  for (const file of ['package.json', ...filesIn(build, '.next'), ...filesIn(build, 'public')])
    copy(build, target, file);
  fillTemplates(build, target, prefix);
}
