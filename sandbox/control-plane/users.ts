import { randomBytes } from 'node:crypto';
import { stringify } from 'yaml';
import type { Workspace } from '../support/workspace';

/** Someone with a token, and no rights until a test binds a role. */
export interface User {
  name: string;
  groups?: string[];
}

export interface Account extends Required<User> {
  token: string;
  /** The path of a kubeconfig that signs in as this user. */
  kubeconfig: string;
}

export interface ClusterAddress {
  /** Names the kubeconfig context, and so the cluster in Sluice. */
  name: string;
  server: string;
  caBundle: string;
}

export function createAccount(workspace: Workspace, cluster: ClusterAddress, user: User): Account {
  const token = randomBytes(24).toString('hex');
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': cluster.name,
    contexts: [{ name: cluster.name, context: { cluster: cluster.name, user: user.name } }],
    clusters: [
      {
        name: cluster.name,
        cluster: { server: cluster.server, 'certificate-authority-data': cluster.caBundle },
      },
    ],
    users: [{ name: user.name, user: { token } }],
  };
  const kubeconfig = workspace.write(`${encodeURIComponent(user.name)}.kubeconfig`, stringify(config));
  return { name: user.name, groups: user.groups ?? [], token, kubeconfig };
}

/** The CSV that `--token-auth-file` reads. */
export function tokenFile(accounts: Account[]): string {
  const quote = (field: string): string => `"${field.replaceAll('"', '""')}"`;
  return accounts
    .map(({ token, name, groups }) => [token, name, name, ...(groups.length > 0 ? [groups.join(',')] : [])])
    .map((fields) => `${fields.map(quote).join(',')}\n`)
    .join('');
}
