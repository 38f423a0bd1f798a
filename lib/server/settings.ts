import { isIP } from 'node:net';
import { SetupError } from '@/lib/model/setup-error';

/** docs/settings.md describes each of these. */
export interface Settings {
  kubeconfig?: string | undefined;
  context: string[];
  namespace: string[];
  clusterName?: string | undefined;
  host: string;
  port: number;
  auth: 'local' | 'token' | 'oidc' | 'proxy';
  readOnly: boolean;
  commandNamespace: string;
  commandTimeout: number;
  leaseNamespace?: string | undefined;
  logLevel: string;
  apiOnly: boolean;
  demo?: boolean;
}

/** Takes an address with or without the brackets that a URL gives it. */
export function isLoopback(host: string): boolean {
  const bare = host
    .toLowerCase()
    .replace(/^\[(.*)\]$/, '$1')
    .replace(/^::ffff:/, '');
  return bare === 'localhost' || bare === '::1' || (isIP(bare) === 4 && bare.startsWith('127.'));
}

/** Throws for a combination that would be unsafe or meaningless. */
export function checkSettings({ auth, host, clusterName, context }: Settings): void {
  if (auth !== 'local')
    throw new SetupError(`--auth ${auth} is not available in this release.`, 'Use --auth local.');
  if (!isLoopback(host)) {
    throw new SetupError(
      `Without sign-in, listening on ${host} would give the kubeconfig's rights to anyone who can reach it.`,
      'Use --host 127.0.0.1, or choose a way to sign in with --auth.',
    );
  }
  if (clusterName && context.length > 1) {
    throw new SetupError(
      '--cluster-name names one cluster, but several contexts were given.',
      'Leave it out: each cluster takes the name of its context.',
    );
  }
}
