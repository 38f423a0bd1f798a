import { type Command, Option } from 'commander';
import { Failure } from '../failure';
import { databaseOption } from '../ledger-options';
import { namespaceName, setting } from '../options';
import { Api } from './api';
import type { Backend } from './backend';
import type { ConnectionFlags } from './flags';
import { connectToServer } from './remote';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function withConnectionOptions(command: Command): Command {
  const options = [
    new Option('-n, --namespace <name>', 'the namespace to look in').argParser(namespaceName),
    setting('--kubeconfig <file>', 'the kubeconfig; otherwise KUBECONFIG or ~/.kube/config'),
    setting('--context <name>', 'the kubeconfig context'),
    setting('-s, --server <url>', 'a Sluice server to go through, instead of the kubeconfig'),
    setting('--token <token>', 'a Kubernetes bearer token for that server'),
    setting('--cluster <name>', "one of that server's clusters"),
  ];
  for (const option of options) command.addOption(option.helpGroup('Where:'));
  return command;
}

/** For a command that also reads the past. */
export function withLedgerOptions(command: Command): Command {
  return withConnectionOptions(command).addOption(databaseOption().helpGroup('Where:'));
}

async function connect(command: Command, signal: AbortSignal): Promise<Backend> {
  const flags = command.opts<ConnectionFlags>();
  const typed = (name: string): boolean => command.getOptionValueSource(name) === 'cli';
  if (typed('server') && typed('kubeconfig'))
    throw new Failure('usage', 'Give --server or --kubeconfig, not both.');
  // An empty variable in a script must not send an action to whatever cluster is the default.
  const empty = (['server', 'kubeconfig', 'context', 'cluster'] as const).find(
    (name) => flags[name]?.trim() === '',
  );
  if (empty) throw new Failure('usage', `--${empty} is empty.`);
  if (flags.server && !typed('kubeconfig')) {
    const local = ['database', 'prices'].find(typed);
    if (local) throw new Failure('usage', `--${local} is for use without a server. A server has its own.`);
    return connectToServer(flags.server, flags.token);
  }
  if (typed('token'))
    throw new Failure('usage', '--token is for --server. Without one, the kubeconfig says who you are.');
  // Loaded only now, because it is most of the program.
  const { connectToCluster } = await import('./embedded');
  return connectToCluster(flags, signal);
}

/** Connects as the command's flags say, does `work`, and leaves nothing in flight, even when interrupted. */
export async function withApi(command: Command, work: (api: Api) => Promise<void>): Promise<void> {
  const interrupted = new AbortController();
  // `once`, so that a second signal ends the process immediately.
  for (const signal of SIGNALS) process.once(signal, () => interrupted.abort());
  const { cluster, context } = command.opts<ConnectionFlags>();
  let backend: Backend | undefined;
  try {
    backend = await connect(command, interrupted.signal);
    // A server names its clusters after their contexts.
    await work(new Api(backend, interrupted.signal, cluster ?? context));
  } catch (error) {
    throw interrupted.signal.aborted ? new Failure('interrupted', 'Interrupted.') : error;
  } finally {
    await backend?.close();
  }
}
