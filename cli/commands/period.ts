// What the commands that report on the past have in common.

import type { Command } from 'commander';
import { localZone } from '@/lib/model/common/time-zone';
import { parseQueueId } from '@/lib/model/queues/queue-id';
import type { Query } from '@/lib/model/stream';
import type { Api } from '../backend/api';
import { Failure } from '../failure';
import { timeZone } from '../ledger-options';
import { nonEmpty } from '../options';
import { type OutputFlags, outputOption } from '../output/formats';
import { note } from '../output/terminal';
import { resolveQueue, splitKind } from '../queue-names';
import { listQueues } from '../select';

export interface PeriodFlags extends OutputFlags {
  from?: string;
  to?: string;
  timeZone?: string;
  resource?: string;
  namespace?: string;
  headers: boolean;
}

export function withPeriodOptions(command: Command): Command {
  return command
    .argument('[queue...]', 'only these queues; a deleted one by its full name, such as clusterqueue/old')
    .option(
      '--from <time>',
      'a month, a day, a time or how long ago, such as 2027-01 or 7d; otherwise 30d',
      nonEmpty,
    )
    .option('--to <time>', 'the same; it is not part of the period; otherwise now', nonEmpty)
    .option('--time-zone <zone>', "for days and times; otherwise this machine's", timeZone)
    .option('-r, --resource <name>', 'such as gpu, cpu or memory; otherwise the scarcest', nonEmpty)
    .addOption(outputOption('csv'))
    .option('--no-headers', "leave out the table's line of headings");
}

/** The past also has queues that the cluster no longer has. */
export async function queueIds(api: Api, words: string[], namespace: string | undefined): Promise<string[]> {
  const { queues } = await listQueues(api);
  const { kind, names } = splitKind(queues, words);
  if (names.length === 0) throw new Failure('usage', `"${kind}" is a kind. Name queues, or none.`);
  // A report covers every cluster that has the queue.
  const distinct = [...new Map(queues.map((queue) => [queue.id, queue])).values()];
  const prefixes = new Set(queues.map(({ id }) => parseQueueId(id)?.prefix));
  return names.map((name) => {
    try {
      return resolveQueue(distinct, name, { namespace, usualNamespace: api.usualNamespace }).id;
    } catch (error) {
      const id = name.replaceAll('/', ':');
      const isFull = id === name ? parseQueueId(id) : prefixes.has(parseQueueId(id)?.prefix ?? '');
      if (!isFull || !(error instanceof Failure) || error.kind !== 'notFound') throw error;
      note(`warning: ${error.message} Only its past is looked for.`, ...error.details);
      return id;
    }
  });
}

export async function periodQuery(api: Api, words: string[], flags: PeriodFlags): Promise<Query> {
  const { from, to, resource, namespace } = flags;
  const queue = words.length > 0 ? (await queueIds(api, words, namespace)).join() : undefined;
  return { from, to, resource, namespace, queue, timeZone: flags.timeZone ?? localZone() };
}
