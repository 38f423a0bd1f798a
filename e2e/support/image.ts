import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ROOT } from '@/scripts/steps.js';

/** What `npm ci --omit=dev` installs on this platform. */
function runtimePackages() {
  const { packages } = JSON.parse(readFileSync(path.join(ROOT, 'package-lock.json'), 'utf8'));
  return Object.entries<{ dev?: boolean }>(packages)
    .filter(([folder, { dev }]) => folder && !dev && existsSync(path.join(ROOT, folder)))
    .map(([folder]) => path.relative('node_modules', folder));
}

/** The files that the Dockerfile's last stage copies, alone and read-only in a folder outside the checkout. */
export function unpackImage() {
  const stage = readFileSync(path.join(ROOT, 'Dockerfile'), 'utf8')
    .split(/^FROM /m)
    .at(-1)!;
  const instruction = (name: string) => new RegExp(`^${name} (.*)$`, 'm').exec(stage)![1]!;
  const root = mkdtempSync(path.join(tmpdir(), 'sluice-image-'));
  for (const [, from, to] of stage.matchAll(/^COPY --from=build \/source\/(\S+) (\S+)$/gm))
    cpSync(path.join(ROOT, from!), path.join(root, instruction('WORKDIR'), to!), { recursive: true });
  const [, modules] = /^COPY --from=dependencies \S+ (\S+)$/m.exec(stage)!;
  for (const folder of runtimePackages())
    cpSync(
      path.join(ROOT, 'node_modules', folder),
      path.join(root, instruction('WORKDIR'), modules!, folder),
      { recursive: true },
    );
  execFileSync('chmod', ['-R', 'a-w', root]);
  const [, script] = JSON.parse(instruction('ENTRYPOINT')) as string[];
  const stamps = () =>
    readdirSync(root, { recursive: true, encoding: 'utf8' }).map(
      (file) => `${file} ${statSync(path.join(root, file)).mtimeMs}`,
    );
  const before = new Set(stamps());

  return {
    command: path.join(root, script!),
    /** The flags after `serve`. */
    args: (JSON.parse(instruction('CMD')) as string[]).slice(1),
    /** File modes do not hold back root, so writes are looked for too. */
    written: () => stamps().filter((stamp) => !before.has(stamp)),
    remove() {
      execFileSync('chmod', ['-R', 'u+w', root]);
      rmSync(root, { recursive: true });
    },
  };
}
