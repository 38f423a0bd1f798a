import type { Command } from 'commander';
import type { Source } from '@/lib/model/common/schemas';
import type { Queue } from '@/lib/model/queues/queue';
import { rowKey } from '@/lib/model/stream';
import { withApi, withConnectionOptions } from '../backend';
import type { Api } from '../backend/api';
import { liveQueues } from '../backend/live-queues';
import { Columns, isData, printData } from '../output/formats';
import { queueColumns } from '../output/queue-table';
import { note, say } from '../output/terminal';
import { referenceTo } from '../queue-names';
import { gapIn, select, warnOfSources } from '../select';
import { type ListFlags, spansClusters, withListOptions } from './list';

interface QueueEvent {
  type: 'ADDED' | 'MODIFIED' | 'DELETED';
  queue: Queue;
}

function eventsBetween(
  before: Map<string, Queue>,
  after: Map<string, Queue>,
  shown: (queue: Queue) => string,
): QueueEvent[] {
  const gone = [...before].filter(([key, { uid }]) => after.get(key)?.uid !== uid);
  const changed = [...after].flatMap(([key, queue]): QueueEvent[] => {
    const was = before.get(key);
    if (was?.uid !== queue.uid) return [{ type: 'ADDED', queue }];
    return was !== queue && shown(was) !== shown(queue) ? [{ type: 'MODIFIED', queue }] : [];
  });
  return [...gone.map(([, queue]): QueueEvent => ({ type: 'DELETED', queue })), ...changed];
}

export function noteChanges(before: Source[], after: Source[]): void {
  const statusBefore = ({ cluster, scheduler }: Source): string | undefined =>
    before.find((was) => was.cluster === cluster && was.scheduler === scheduler)?.status;
  const changed = after.filter((source) => source.status !== statusBefore(source));
  warnOfSources(changed);
  for (const source of changed)
    if (source.status === 'live' && statusBefore(source))
      note(`${source.title} in ${source.cluster} is live.`);
}

async function watch(api: Api, words: string[], flags: ListFlags): Promise<void> {
  const { output } = flags;
  const { list, covers } = await select(api, words, flags);
  const gap = gapIn(list);
  if (gap?.kind === 'forbidden') {
    warnOfSources(list.sources);
    throw gap;
  }
  const { heading, row } = queueColumns({ wide: output === 'wide', clusters: spansClusters(list.sources) });
  const shown = (queue: Queue): string => JSON.stringify(isData(output) ? queue : row(queue));
  const cells = ({ type, queue }: QueueEvent): string[] =>
    row(queue).with(heading.indexOf('STATE'), type === 'DELETED' ? 'deleted' : queue.state);

  const columns = new Columns();
  // The longest state, so that the columns hold still.
  columns.lines([heading.map((title) => (title === 'STATE' ? 'deleting' : ''))]);
  const readerLeft = new AbortController();
  process.stdout.once('error', () => readerLeft.abort());
  let headings = flags.headers ? [heading] : [];
  let known = new Map<string, Queue>();
  let sources: Source[] = [];

  for await (const next of liveQueues(api, readerLeft.signal, flags.selector)) {
    const queues = new Map(next.queues.filter(covers).map((queue) => [rowKey(queue), queue]));
    const events = eventsBetween(known, queues, shown);
    noteChanges(sources, next.sources);
    if (isData(output)) for (const event of events) await printData(output, event, true);
    else if (output === 'name') say(...events.map(({ queue }) => referenceTo(queue.id)));
    else say(...columns.lines([...headings, ...events.map(cells)]));
    [known, sources, headings] = [queues, next.sources, []];
  }
}

export function registerWatch(program: Command): void {
  const command = program.command('watch').description('list queues, then print each change as it happens');
  withConnectionOptions(withListOptions(command)).action((words: string[], flags: ListFlags) =>
    withApi(command, (api) => watch(api, words, flags)),
  );
}
