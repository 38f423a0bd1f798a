// Which namespace a command on jobs is about.

import { type Command, Option } from 'commander';
import { SetupError } from '@/lib/model/common/setup-error';
import { listed } from '@/lib/model/common/words';
import type { Tenant } from '@/lib/model/queues/tenant';
import type { Session } from '@/lib/model/session';
import { withApi } from '../backend';
import type { Api } from '../backend/api';
import type { ConnectionFlags } from '../backend/flags';
import { Failure } from '../failure';
import { note } from '../output/terminal';

export interface JobScope {
  /** Undefined with `-A`. */
  namespace: string | undefined;
  /** It is the context's, so a name may bring another. */
  implied: boolean;
}

export function allNamespacesOption(): Option {
  return new Option('-A, --all-namespaces', "every namespace; otherwise -n, or the context's").conflicts(
    'namespace',
  );
}

/** With a server, the kubeconfig is read for this alone. */
async function contextNamespace({ kubeconfig, context, server }: ConnectionFlags): Promise<string> {
  const { loadConnections } = await import('@/lib/kube/kubeconfig');
  try {
    return loadConnections({ kubeconfig, contexts: context ? [context] : [] })[0]?.namespace ?? 'default';
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    // Without a server, connecting reports it.
    if (server) note(`warning: ${error.message} The namespace is default, unless you give -n or -A.`);
    return 'default';
  }
}

export async function withJobScope(
  command: Command,
  work: (api: Api, scope: JobScope) => Promise<void>,
): Promise<void> {
  const flags = command.opts<ConnectionFlags & { allNamespaces?: boolean }>();
  const implied = !flags.allNamespaces && !flags.namespace;
  const namespace = implied ? await contextNamespace(flags) : flags.namespace;
  // With no server, this is where to watch if the whole cluster is forbidden.
  command.setOptionValue('namespace', namespace);
  return withApi(command, (api) => work(api, { namespace, implied }));
}

export function inScopeWords({ namespace }: JobScope): string {
  return namespace ? ` in the namespace ${namespace}` : '';
}

/** A server shows a tenant nothing of another's namespace, which must not read as an empty one. */
export async function checkReadable(api: Api, { namespace }: JobScope): Promise<void> {
  if (!namespace || !(await api.get<Session>('session')).tenant) return;
  const { namespaces } = await api.get<Tenant>('tenant');
  if (!namespaces.includes(namespace))
    throw new Failure(
      'forbidden',
      `You may not list jobs in the namespace ${namespace}.`,
      namespaces.length > 0 ? [`You may in ${listed(namespaces, 10)}. Choose with -n.`] : [],
    );
}
