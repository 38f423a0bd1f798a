// The filters of the console's list, as flags.

import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseDuration } from '@/lib/model/common/typed-time';
import { COUNTED_STATES, WORK_STATES } from '@/lib/model/vocabulary';
import { WHY_CODES } from '@/lib/model/workloads/why';
import type { WorkloadFilter } from '@/lib/model/workloads/workload';
import type { Api } from '../backend/api';
import { queueIds } from '../commands/period';
import { nonEmpty, repeated } from '../options';
import { allNamespacesOption, type JobScope } from './scope';

export type Filter = Partial<Record<keyof WorkloadFilter, string>>;

const LISTS = [
  'queue',
  'state',
  'user',
  'selector',
  'kind',
  'flavor',
  'why',
  'worker',
  'suspension',
] as const;

export type FilterFlags = Partial<Record<(typeof LISTS)[number], string[]>> & {
  waitingLongerThan?: string;
  queueMissing?: boolean;
  search?: string;
};

/** What people who know `squeue` or `kubectl get pods` type. */
const STATE_ALIASES = {
  running: ['admitted'],
  finished: ['succeeded', 'failed'],
  unfinished: COUNTED_STATES,
};

function list(value: string, earlier: string[] = []): string[] {
  return repeated(value, earlier);
}

function choices(all: readonly string[], aliases: Record<string, readonly string[]> = {}): typeof list {
  const meanings = new Map([
    ...all.map((one) => [one.toLowerCase(), [one]] as const),
    ...Object.entries(aliases),
  ]);
  return (value, earlier) =>
    list(value, earlier).flatMap((word) => {
      const meant = meanings.get(word.toLowerCase());
      if (meant) return meant;
      throw new InvalidArgumentError(`The choices are ${[...all, ...Object.keys(aliases)].join(', ')}.`);
    });
}

function duration(text: string): string {
  const { error } = parseDuration(text);
  if (error !== undefined) throw new InvalidArgumentError(error);
  return text;
}

export function withFilterOptions(command: Command): Command {
  const options = [
    new Option('-q, --queue <queue>', 'in these queues').argParser(list),
    new Option('--state <state>', WORK_STATES.join(', ')).argParser(choices(WORK_STATES, STATE_ALIASES)),
    new Option('-u, --user <name>', 'submitted by these users').argParser(list),
    new Option('-l, --selector <labels>', 'with these labels, as in kubectl').argParser(list),
    new Option('--kind <kind>', 'of these kinds, such as Job or RayJob').argParser(list),
    new Option('--flavor <name>', 'holding quota in these flavors').argParser(list),
    new Option('--why <code>', 'waiting for these reasons').argParser(choices(WHY_CODES)),
    new Option('--worker <name>', 'sent to these worker clusters').argParser(list),
    new Option('--suspension <id>', 'suspended by these runs').argParser(list),
    new Option('--waiting-longer-than <duration>', 'such as 15m or 2h').argParser(duration),
    new Option('--queue-missing', 'submitted to a queue that does not exist'),
    new Option('--search <words>', 'with these words in the name, namespace, kind or queue').argParser(
      nonEmpty,
    ),
  ];
  for (const option of options) command.addOption(option.helpGroup('Which jobs:'));
  return command.addOption(allNamespacesOption().helpGroup('Which jobs:'));
}

export function hasFilter(flags: FilterFlags): boolean {
  return [
    ...LISTS.map((name) => flags[name]),
    flags.waitingLongerThan,
    flags.queueMissing,
    flags.search,
  ].some(Boolean);
}

export async function filterOf(api: Api, flags: FilterFlags, { namespace }: JobScope): Promise<Filter> {
  return {
    namespace,
    queue: flags.queue && (await queueIds(api, flags.queue, namespace)).join(),
    state: flags.state?.join(),
    user: flags.user?.join(),
    label: flags.selector?.join(),
    ownerKind: flags.kind?.join(),
    flavor: flags.flavor?.join(),
    why: flags.why?.join(),
    worker: flags.worker?.join(),
    suspension: flags.suspension?.join(),
    waitingLongerThan: flags.waitingLongerThan,
    queueMissing: flags.queueMissing ? 'true' : undefined,
    q: flags.search,
  };
}
