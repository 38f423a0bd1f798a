import type { Command } from 'commander';
import type { Source } from '@/lib/model/common/schemas';
import { withApi, withConnectionOptions } from '../backend';
import { isData, type OutputFlags, outputOption, printData, table } from '../output/formats';
import { queueColumns } from '../output/queue-table';
import { note, say } from '../output/terminal';
import { referenceTo } from '../queue-names';
import { gapIn, select, type Selection, type SelectionFlags, sourcesBehind, warnOfSources } from '../select';
import { withSelectionOptions } from './selection-options';

export type ListFlags = SelectionFlags & OutputFlags & { headers: boolean };

export function spansClusters(sources: Source[]): boolean {
  return new Set(sources.map(({ cluster }) => cluster)).size > 1;
}

function whyNone(sources: Source[], { namespace }: ListFlags): string[] {
  if (sources.every(({ status }) => status === 'absent'))
    return sources.flatMap(({ message }) => message ?? []);
  return [`No queues found${namespace ? ` in the namespace ${namespace}` : ''}.`];
}

export async function printList(selection: Selection, flags: ListFlags): Promise<void> {
  const { output, headers } = flags;
  const { list: all, queues } = selection;
  const { sources } = all;
  const relevant = sourcesBehind(selection);
  const gap = gapIn({ ...all, sources: relevant });
  if (isData(output)) await printData(output, { queues, sources });
  else if (queues.length === 0) note(...(gap ? [] : whyNone(sources, flags)));
  else if (output === 'name') say(...queues.map(({ id }) => referenceTo(id)));
  else {
    const { heading, row } = queueColumns({ wide: output === 'wide', clusters: spansClusters(sources) });
    say(...table([...(headers ? [heading] : []), ...queues.map(row)]));
  }
  warnOfSources(relevant);
  if (gap) throw gap;
}

export function withListOptions(command: Command): Command {
  return withSelectionOptions(command)
    .addOption(outputOption('wide', 'name'))
    .option('--no-headers', 'leave out the line of headings');
}

export function registerList(program: Command): void {
  const command = program.command('list').alias('ls').description('list queues, with their state and counts');
  withConnectionOptions(withListOptions(command)).action((words: string[], flags: ListFlags) =>
    withApi(command, async (api) => printList(await select(api, words, flags), flags)),
  );
}
