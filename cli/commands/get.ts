import type { Command } from 'commander';
import type { Queue, QueueAnswer, QueueDetail } from '@/lib/model/queues/queue';
import { withApi, withConnectionOptions } from '../backend';
import { type Api, segment } from '../backend/api';
import { isData, printData } from '../output/formats';
import { detailLines } from '../output/queue-detail';
import { say } from '../output/terminal';
import { gapIn, select, sourcesBehind, warnOfSources } from '../select';
import { type ListFlags, printList, withListOptions } from './list';

export async function detailOf(
  api: Api,
  { id, cluster }: Pick<Queue, 'id' | 'cluster'>,
): Promise<QueueDetail> {
  return (await api.get<QueueAnswer>(`queues/${segment(id)}`, { cluster })).queue;
}

async function get(api: Api, words: string[], flags: ListFlags): Promise<void> {
  const { output } = flags;
  const selection = await select(api, words, flags);
  // As in kubectl, with no name it lists.
  if (!selection.named || (output && !isData(output))) return printList(selection, flags);
  const queues = await Promise.all(selection.queues.map((queue) => detailOf(api, queue)));
  const [only, ...others] = queues;
  if (isData(output)) await printData(output, only && others.length === 0 ? only : { queues });
  else say(...queues.flatMap((queue, index) => [...(index > 0 ? ['', '---'] : []), ...detailLines(queue)]));
  const sources = sourcesBehind(selection);
  warnOfSources(sources);
  const gap = gapIn({ sources, queues });
  if (gap) throw gap;
}

export function registerGet(program: Command): void {
  const command = program
    .command('get')
    .alias('describe')
    .description("show a queue's state, quota, blockers and past actions");
  withConnectionOptions(withListOptions(command)).action((words: string[], flags: ListFlags) =>
    withApi(command, (api) => get(api, words, flags)),
  );
}
