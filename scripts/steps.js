// Set-up that the npm scripts share. It is plain JavaScript because it runs before anything is installed.

import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';

export const ROOT = path.join(import.meta.dirname, '..');

/** @param {string} message */
export function announce(message) {
  console.error(`==> ${message}`);
}

/**
 * Runs a program in the project's folder, and ends this process if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {Record<string, string | undefined>} [env]
 */
export function run(command, args, env = {}) {
  const PATH = [path.join(ROOT, 'node_modules', '.bin'), process.env.PATH].join(path.delimiter);
  const { status, error } = spawnSync(command, args, {
    cwd: ROOT,
    stdio: 'inherit',
    env: { ...process.env, PATH, ...env },
  });
  if (error) console.error(`Cannot run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} input
 * @returns {string[]}
 */
function filesUnder(input) {
  if (!existsSync(path.join(ROOT, input)) || /\.test\.tsx?$/.test(input)) return [];
  if (!statSync(path.join(ROOT, input)).isDirectory()) return [input];
  return readdirSync(path.join(ROOT, input))
    .sort()
    .flatMap((name) => filesUnder(path.join(input, name)));
}

/**
 * Does `work` unless its inputs are as they were when it was last done.
 * @param {{ stamp: string, inputs: string[], message?: string }} step `stamp` lies with the step's output.
 * @param {() => void | Promise<void>} work
 */
export async function whenChanged({ stamp, inputs, message }, work) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesUnder))
    hash.update(file).update(readFileSync(path.join(ROOT, file)));
  const digest = hash.digest('hex');
  const stampFile = path.join(ROOT, stamp);
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === digest) return;
  if (message) announce(message);
  await work();
  mkdirSync(path.dirname(stampFile), { recursive: true });
  writeFileSync(stampFile, digest);
}

const DEPENDENCIES = { stamp: 'node_modules/.sluice-stamp', inputs: ['package-lock.json'] };

export async function installDependencies() {
  if (process.env.SLUICE_SKIP_INSTALL) return;
  await whenChanged({ ...DEPENDENCIES, message: 'Installing dependencies' }, () =>
    run('npm', ['ci', '--global=false', '--dry-run=false', '--include=dev', '--ignore-scripts']),
  );
}

/** Records an install that npm has made by itself. */
export async function noteDependencies() {
  await whenChanged(DEPENDENCIES, () => {});
}
