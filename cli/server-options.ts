import type { Command } from 'commander';
import { authOptions } from './auth-options';
import { ledgerOptions } from './ledger-options';
import { namespaceName, nonEmpty, repeated, setting, wholeNumber } from './options';

/** The options that `serve` and `demo` share. */
export function withServerOptions(command: Command): Command {
  const options = [
    setting('--host <address>', 'the address to listen on').default('127.0.0.1'),
    setting('--port <number>', 'the port to listen on; 0 picks a free one')
      .argParser(wholeNumber(0, 65535))
      .default(3000),
    setting('--auth <mode>', 'how people sign in')
      .choices(['local', 'token', 'oidc', 'proxy'])
      .default('local'),
    setting('--read-only', 'offer no actions, in the API either'),
    setting('--namespace <name>', 'where to watch when the whole cluster is forbidden; it can repeat')
      .argParser((value, earlier: string[]) => repeated(value, earlier).map(namespaceName))
      .default([], "the context's"),
    setting('--cluster-name <name>', "what to call the cluster; otherwise its context's name"),
    setting('--command-namespace <name>', 'where Commands for Volcano queues are made')
      .argParser(namespaceName)
      .default('default'),
    setting(
      '--command-timeout <seconds>',
      'how long a controller has to take a request before it is withdrawn',
    )
      .argParser(wholeNumber(1, 600))
      .default(20),
    setting(
      '--lease-namespace <name>',
      "where the controller's Lease lies; otherwise the pod's own, or default",
    ).argParser(namespaceName),
    setting('--log-level <level>', 'the least that is logged')
      .choices(['debug', 'info', 'warn', 'error', 'silent'])
      .default('info'),
    setting('--api-only', 'serve the API and no pages'),
    setting(
      '--webhooks <file>',
      'a YAML file of webhooks, to be told of windows, stuck drains and more',
    ).argParser(nonEmpty),
    ...ledgerOptions(),
    ...authOptions(),
  ];
  for (const option of options) command.addOption(option);
  return command;
}
