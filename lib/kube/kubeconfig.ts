import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
// The package's index would also load every generated API class, which we do not use.
import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { SetupError } from '@/lib/model/common/setup-error';
import { type ExecConfig, execConfigOf } from './exec-plugin';
import { checkedCluster, checkedUser, type Damaged } from './kubeconfig-checks';
import { type Entry, existingFiles, merge, type Merged } from './kubeconfig-files';

/** How to reach one cluster, and as whom. */
export interface Connection {
  /** The kubeconfig context, or `in-cluster`. */
  name: string;
  server: string;
  namespace: string | undefined;
  config: KubeConfig;
  /** The kubeconfig's `as-groups`, which KubeConfig drops. */
  impersonatedGroups: string[];
  /** Read by Sluice: KubeConfig ignores `tokenFile`, and notices a pod's rotated token up to a minute late. */
  tokenFile: string | undefined;
  exec?: ExecConfig | undefined;
}

const POD_TOKEN = '/var/run/secrets/kubernetes.io/serviceaccount/token';

function damagedIn(kind: 'cluster' | 'user', { name, file }: Entry): Damaged {
  return (field, fault) =>
    new SetupError(
      `In the ${kind} "${name}" of ${file}, ${field} ${fault}.`,
      'Mend that field, get the kubeconfig afresh, or choose another context with --context.',
    );
}

function connect(merged: Merged, name: string | undefined, files: string[]): Connection {
  const where = files.join(', ');
  const context = merged.contexts.get(name ?? '')?.fields;
  if (!name || !context) {
    throw new SetupError(
      name ? `There is no context "${name}" in ${where}.` : `No current context is set in ${where}.`,
      merged.contexts.size > 0
        ? `Choose one with --context: ${[...merged.contexts.keys()].join(', ')}.`
        : 'It has no contexts. Name another file with --kubeconfig, or try "npm run demo".',
    );
  }
  const broken = (cause: string): SetupError =>
    new SetupError(
      `The context "${name}" in ${where} ${cause}.`,
      'Mend it, or choose another with --context.',
    );

  const cluster = merged.clusters.get(String(context.cluster));
  if (!cluster) throw broken(`names the cluster "${String(context.cluster)}", which is not defined`);
  const account = context.user ? merged.users.get(String(context.user)) : undefined;
  if (context.user && !account) throw broken(`names the user "${String(context.user)}", who is not defined`);
  const { server: given } = cluster.fields;
  const address = typeof given === 'string' ? given.trim().replace(/\/+$/, '') : '';
  const server = address.includes('://') ? address : `https://${address}`;
  if (!/^https?:/.test(server) || !URL.canParse(server)) throw broken('has no valid server address');
  const tls = server.startsWith('https:');
  const checked = checkedCluster(cluster.fields, tls, damagedIn('cluster', cluster));
  const user = account ? checkedUser(account.fields, tls, damagedIn('user', account)) : {};

  const config = new KubeConfig();
  config.loadFromString(
    JSON.stringify({
      'current-context': name,
      contexts: [{ name, context: { cluster: name, user: name } }],
      clusters: [{ name, cluster: { ...checked, server } }],
      users: [{ name, user: { ...user, exec: undefined } }],
    }),
  );
  const groups = user['as-groups'];
  return {
    name,
    server,
    namespace: context.namespace ? String(context.namespace) : undefined,
    config,
    impersonatedGroups: Array.isArray(groups) ? groups.map(String) : [],
    tokenFile: user.tokenFile ? String(user.tokenFile) : undefined,
    exec: execConfigOf(user, { ...checked, server }),
  };
}

function inCluster(): Connection {
  const config = new KubeConfig();
  config.loadFromCluster();
  return {
    name: 'in-cluster',
    server: config.getCurrentCluster()?.server ?? '',
    namespace: config.getContextObject(config.getCurrentContext())?.namespace,
    config,
    impersonatedGroups: [],
    tokenFile: POD_TOKEN,
  };
}

export interface ConnectionOptions {
  kubeconfig?: string | undefined;
  contexts?: string[];
  env?: Record<string, string | undefined>;
}

/** One connection per context, or none when there is neither a kubeconfig nor a pod's token. */
export function loadConnections({
  kubeconfig,
  contexts = [],
  env = process.env,
}: ConnectionOptions): Connection[] {
  const usual = path.join(env.HOME ?? homedir(), '.kube', 'config');
  let files: string[];
  if (kubeconfig) files = existingFiles(kubeconfig, '--kubeconfig');
  else if (env.KUBECONFIG) files = existingFiles(env.KUBECONFIG, 'KUBECONFIG');
  else if (existsSync(usual)) files = [usual];
  else if (contexts.length > 0) {
    throw new SetupError(
      `There is no kubeconfig to find the context "${contexts[0]}" in.`,
      'Name one with --kubeconfig.',
    );
  } else return env.KUBERNETES_SERVICE_HOST && existsSync(POD_TOKEN) ? [inCluster()] : [];

  const merged = merge(files);
  const names = contexts.length > 0 ? [...new Set(contexts)] : [merged.current];
  return names.map((name) => connect(merged, name, files));
}
