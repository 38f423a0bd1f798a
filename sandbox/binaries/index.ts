import {
  accessSync,
  constants,
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { messageOf } from '@/lib/kube/errors';
import { SetupError } from '@/lib/model/common/setup-error';
import { CONDA_CLIENTS, CONTROL_PLANE_PACKAGES, installFromConda } from './conda';
import { unpackFromDebian } from './debian';
import { downloadEnvtest, ENVTEST_INDEX, KUBERNETES_MINOR } from './envtest';

export interface Binaries {
  etcd: string;
  apiServer: string;
  /** Only the real schedulers need it. The envtest archive has none. */
  controllerManager: string | undefined;
  kubectl: string | undefined;
}

export interface SearchOptions {
  env?: Record<string, string | undefined>;
  progress?: (message: string) => void;
}

function findProgram(name: string, folders: string[]): string | undefined {
  return folders
    .map((folder) => path.resolve(folder, name))
    .find((file) => {
      try {
        accessSync(file, constants.X_OK);
        return statSync(file).isFile();
      } catch {
        return false;
      }
    });
}

function binariesIn(folders: string[], searchPath: string[]): Binaries | undefined {
  const etcd = findProgram('etcd', folders);
  const apiServer = findProgram('kube-apiserver', folders);
  if (!etcd || !apiServer) return undefined;
  const extra = (name: string): string | undefined => findProgram(name, [...folders, ...searchPath]);
  return { etcd, apiServer, controllerManager: extra('kube-controller-manager'), kubectl: extra('kubectl') };
}

/**
 * Fills a folder of its own, then publishes it with one atomic link. So no lock is needed: processes that
 * start together each finish, one wins, and nobody ever sees half an installation.
 */
async function installInto(
  link: string,
  programs: string[],
  fill: (folder: string) => Promise<string>,
): Promise<void> {
  mkdirSync(path.dirname(link), { recursive: true });
  const folder = mkdtempSync(`${link}-`);
  try {
    const bin = await fill(folder);
    const holdsAll = (place: string): boolean => programs.every((name) => findProgram(name, [place]));
    if (!holdsAll(bin)) throw new Error(`${programs.join(' or ')} is missing from it`);
    if (!holdsAll(link)) {
      const fresh = path.join(folder, 'link');
      symlinkSync(path.relative(path.dirname(link), bin), fresh);
      return renameSync(fresh, link);
    }
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
  rmSync(folder, { recursive: true, force: true });
}

function cacheFolder(env: Record<string, string | undefined>, name: string): string {
  return path.join(env.XDG_CACHE_HOME || path.join(env.HOME ?? homedir(), '.cache'), 'sluice', name);
}

/** A further program that a test needs: from PATH, or else from conda-forge. Undefined with neither. */
export async function findTool(name: string, condaPackage: string): Promise<string | undefined> {
  const { env } = process;
  const cache = cacheFolder(env, condaPackage);
  const folders = [...(env.PATH ?? '').split(path.delimiter).filter(Boolean), cache];
  const conda = CONDA_CLIENTS.map((client) => findProgram(client, folders)).find(Boolean);
  if (conda && !findProgram(name, folders)) {
    console.error(`Installing ${name} from conda-forge into ${cache} (only this once)`);
    await installInto(cache, [name], (folder) =>
      installFromConda(conda, [condaPackage], folder, env, console.error),
    );
  }
  return findProgram(name, folders);
}

/** As `findTool`, for a program that conda-forge lacks and Debian has. */
export async function findDebianTool(name: string, debianPackage: string): Promise<string | undefined> {
  const cache = cacheFolder(process.env, `debian-${debianPackage}`);
  const folders = [...(process.env.PATH ?? '').split(path.delimiter).filter(Boolean), cache];
  if (findProgram('apt-get', folders) && !findProgram(name, folders)) {
    console.error(`Unpacking ${name} from Debian's package into ${cache} (only this once)`);
    await installInto(cache, [name], (folder) => unpackFromDebian(debianPackage, folder));
  }
  return findProgram(name, folders);
}

/** Looks in KUBEBUILDER_ASSETS, on PATH and in the user's cache; else fills that from conda-forge or envtest. */
export async function findBinaries({
  env = process.env,
  progress = console.error,
}: SearchOptions = {}): Promise<Binaries> {
  const searchPath = (env.PATH ?? '').split(path.delimiter).filter(Boolean);
  if (env.KUBEBUILDER_ASSETS) {
    const named = binariesIn([env.KUBEBUILDER_ASSETS], searchPath);
    if (named) return named;
    throw new SetupError(
      `KUBEBUILDER_ASSETS names ${env.KUBEBUILDER_ASSETS}, which does not hold both etcd and kube-apiserver.`,
      'Correct it, or unset it to have them installed.',
    );
  }
  const cache = cacheFolder(env, `kubernetes-${KUBERNETES_MINOR}`);
  const present = binariesIn(searchPath, []) ?? binariesIn([cache], searchPath);
  if (present) return present;

  const conda = CONDA_CLIENTS.map((name) => findProgram(name, searchPath)).find(Boolean);
  const sources: Record<string, (folder: string) => Promise<string>> = {
    ...(conda && {
      'conda-forge': (folder: string) =>
        installFromConda(conda, CONTROL_PLANE_PACKAGES, folder, env, progress),
    }),
    envtest: (folder) => downloadEnvtest(env.SLUICE_ENVTEST_INDEX || ENVTEST_INDEX, folder, progress),
  };
  const failures: string[] = [];
  for (const [source, fill] of Object.entries(sources)) {
    progress(`Installing etcd and kube-apiserver from ${source} into ${cache} (only this once)`);
    try {
      await installInto(cache, ['etcd', 'kube-apiserver'], fill);
      const installed = binariesIn([cache], searchPath);
      if (installed) return installed;
    } catch (error) {
      failures.push(`From ${source}: ${messageOf(error)}.`);
    }
  }
  throw new SetupError(
    `Cannot get etcd and kube-apiserver. ${failures.join(' ')}`,
    'Put both on PATH, or name their folder in KUBEBUILDER_ASSETS.',
  );
}
