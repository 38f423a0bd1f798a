import path from 'node:path';
import { freePort, LOOPBACK } from '../support/ports';
import type { Workspace } from '../support/workspace';

export interface Etcd {
  url: string;
  /** From 3.4.31 and 3.5.13 on, etcd reports watch progress when asked. */
  reportsProgress: boolean;
}

// The default of 2 GB is too little for a benchmark's objects and their history.
const QUOTA_BYTES = 8 * 1024 ** 3;

export async function startEtcd(
  workspace: Workspace,
  binary: string,
  moreFlags: string[] = [],
  moreEnv: Record<string, string> = {},
): Promise<Etcd> {
  const url = `http://${LOOPBACK}:${await freePort()}`;
  const peerUrl = `http://${LOOPBACK}:${await freePort()}`;
  const flags = [
    `--data-dir=${path.join(workspace.dir, 'etcd')}`,
    `--listen-client-urls=${url}`,
    `--advertise-client-urls=${url}`,
    `--listen-peer-urls=${peerUrl}`,
    `--initial-advertise-peer-urls=${peerUrl}`,
    `--initial-cluster=default=${peerUrl}`,
    `--quota-backend-bytes=${QUOTA_BYTES}`,
    '--unsafe-no-fsync',
    ...moreFlags,
  ];
  // etcd 3.4 refuses to start on Arm without this.
  const env: Record<string, string> = process.arch === 'arm64' ? { ETCD_UNSUPPORTED_ARCH: 'arm64' } : {};
  const program = await workspace.run('etcd', binary, flags, { ...env, ...moreEnv });
  let version = '';
  await program.waitUntil('etcd to answer', async () => {
    const response = await fetch(`${url}/version`, { signal: AbortSignal.timeout(5_000) });
    version = ((await response.json()) as { etcdserver: string }).etcdserver;
    return version;
  });
  const [, minor = 0, patch = 0] = version.split('.').map((part) => Number.parseInt(part));
  return { url, reportsProgress: minor > 5 || (minor === 5 && patch >= 13) || (minor === 4 && patch >= 31) };
}
