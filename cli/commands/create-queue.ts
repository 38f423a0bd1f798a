import { type Command, InvalidArgumentError } from 'commander';
import type { CreateAnswer } from '@/lib/model/quota/change';
import { FIGURE_FIELDS } from '@/lib/model/quota/vocabulary';
import { withApi } from '../backend';
import { EXIT } from '../failure';
import { nonEmpty, repeated } from '../options';
import { isData, section } from '../output/formats';
import { say } from '../output/terminal';
import { carryOut, type ChangeFlags, findHolders, withChangeOptions } from '../quota/carry-out';
import { flagOf, type ValueFlags, valuesOf, withSettingOptions } from '../quota/values';

interface CreateFlags extends ChangeFlags, ValueFlags {
  scheduler?: string;
  copyOf?: string;
  namespace?: string;
  teamNamespace?: string[];
  allNamespaces?: boolean;
  localQueue?: string;
}

type Line = { flavor: string | undefined; resource: string; amount: string };

/** `h100:nvidia.com/gpu=16`. A comma parts two only where a name follows, so that `1,5` is refused as an amount. */
function lines(text: string, earlier: Line[] = []): Line[] {
  const parts = text
    .split(/[,;]\s*(?=[a-z])/i)
    .map((part) => /^(?:([^:=]+):)?([^:=]+)=(.+)$/.exec(part.trim()));
  return parts.reduce((all, part) => {
    const [, flavor, resource, amount] = part ?? [];
    if (!resource || !amount)
      throw new InvalidArgumentError('It must be like cpu=64 or h100:nvidia.com/gpu=16.');
    return [...all, { flavor: flavor?.trim(), resource: resource.trim(), amount }];
  }, earlier);
}

export function registerCreateQueue(program: Command): void {
  const command = program
    .command('create-queue')
    .description('set up a team: a ClusterQueue with its LocalQueues, or a Volcano queue')
    .argument('<name>')
    .option('--scheduler <name>', 'needed where the cluster has both', nonEmpty)
    .option('--copy-of <queue>', 'start from the quota and policies of this queue', nonEmpty)
    .option(
      '--team-namespace <name>',
      "one of the team's namespaces; it can repeat",
      (name: string, earlier: string[] = []) => repeated(name, earlier),
    )
    .option('--all-namespaces', 'admit other namespaces too')
    .option('--local-queue <name>', "the LocalQueues' name; otherwise the queue's own", nonEmpty);
  for (const field of FIGURE_FIELDS)
    command.option(`${flagOf(field)} <figures>`, 'as [flavor:]resource=amount; it can repeat', lines);
  withChangeOptions(withSettingOptions(command)).action((name: string, flags: CreateFlags) =>
    withApi(command, async (api) => {
      const { scheduler, teamNamespace = [], namespace, allNamespaces, localQueue } = flags;
      const [original] = flags.copyOf ? await findHolders(api, [flags.copyOf]) : [];
      const quota = FIGURE_FIELDS.flatMap((field) =>
        ((flags[field] ?? []) as Line[]).map(({ amount, ...line }) => ({
          ...line,
          ...valuesOf({ [field]: amount }),
        })),
      );
      const settings = valuesOf({
        ...flags,
        ...Object.fromEntries(FIGURE_FIELDS.map((field) => [field, undefined])),
      });
      const namespaces = [...teamNamespace, ...(namespace ? [namespace] : [])];
      const body = {
        name,
        scheduler,
        copyOf: original?.id,
        namespaces,
        allNamespaces,
        localQueue,
        quota,
        ...settings,
      };
      const change = { route: 'queues', body, cluster: original?.cluster, action: 'create', subject: name };
      const answer = await carryOut<CreateAnswer>(api, change, flags);
      if (answer?.checks.some(({ status }) => status === 'failed')) process.exitCode = EXIT.failed;
      if (!answer || isData(flags.output)) return;
      say(
        ...section(
          'Checks',
          answer.checks.map(({ status, subject, message }) => `${status}: ${subject}: ${message}`),
        ),
        ...section('A job to try it with, by kubectl create -f', answer.sampleJob.trimEnd().split('\n')),
      );
    }),
  );
}
