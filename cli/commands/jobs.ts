import { type Command, Option } from 'commander';
import { LIMITS } from '@/lib/model/common/limits';
import { formatNumber } from '@/lib/model/common/words';
import type { Query } from '@/lib/model/stream';
import { COUNTED_STATES } from '@/lib/model/vocabulary';
import { WORKLOAD_SORTS, type WorkloadList } from '@/lib/model/workloads/workload';
import { withLedgerOptions } from '../backend';
import type { Api } from '../backend/api';
import { type FilterFlags, filterOf, withFilterOptions } from '../jobs/filters';
import { JOBS_HELP, jobUids, pastJobUids } from '../jobs/names';
import { jobColumns, type JobOutput, jobOutputOption, type Layout } from '../jobs/output';
import { gapInJobs, readWorkloads } from '../jobs/read';
import { checkReadable, inScopeWords, type JobScope, withJobScope } from '../jobs/scope';
import { watchJobs } from '../jobs/watch';
import { wholeNumber } from '../options';
import { isData, printData, table } from '../output/formats';
import { workloadReference } from '../output/job';
import { fill } from '../output/jsonpath';
import { note, sayAll, sayVerbatim } from '../output/terminal';
import { warnOfSources } from '../select';
import { spansClusters } from './list';

interface JobsFlags extends FilterFlags {
  past?: boolean;
  watch?: boolean;
  replicas?: boolean;
  sortBy?: string;
  limit?: number;
  output?: JobOutput;
  headers: boolean;
}

async function queryOf(api: Api, words: string[], flags: JobsFlags, scope: JobScope): Promise<Query> {
  const filter = await filterOf(api, flags, scope);
  const takesEnded = flags.past || words.length > 0;
  return {
    ...filter,
    state: filter.state ?? (takesEnded ? undefined : COUNTED_STATES.join()),
    ...(words.length > 0 && {
      namespace: undefined,
      job: (await (flags.past ? pastJobUids : jobUids)(api, words, scope)).join(),
    }),
    past: flags.past ? 'true' : undefined,
    collapse: flags.replicas ? undefined : 'true',
    sort: flags.sortBy ?? (flags.past ? '-createdAt' : undefined),
  };
}

async function print(list: WorkloadList, { output = {}, headers }: JobsFlags, layout: Layout): Promise<void> {
  const { workloads, total, pastCut, sources } = list;
  const answer = { workloads, total, pastCut, sources };
  if (isData(output.format)) return printData(output.format, answer);
  if (output.template) return sayVerbatim(fill(output.template, answer));
  if (output.format === 'name') return sayAll([...new Set(workloads.map(workloadReference))]);
  const { heading, row } = jobColumns(output, layout);
  if (workloads.length > 0) sayAll(table([...(headers ? [heading] : []), ...workloads.map(row)]));
}

async function jobs(api: Api, words: string[], flags: JobsFlags, scope: JobScope): Promise<void> {
  const { output = {}, headers, limit, watch } = flags;
  const query = await queryOf(api, words, flags, scope);
  const list = await readWorkloads(api, query, watch ? 1 : limit);
  const { workloads, total, sources } = list;
  const gap = gapInJobs(list);
  const layout = {
    namespaces: !scope.namespace,
    clusters: spansClusters(sources),
    eachReplica: flags.replicas ?? false,
  };
  if (workloads.length === 0 && words.length === 0 && gap?.kind !== 'unreachable')
    await checkReadable(api, scope);
  if (watch) return watchJobs(api, query, { output, layout, headers, limit });
  await print(list, flags, layout);
  if (list.nextCursor)
    note(`These are the first ${formatNumber(workloads.length)} of ${formatNumber(total ?? 0)}.`);
  if (list.pastCut)
    note(
      `warning: Only the newest ${formatNumber(LIMITS.pastWorkloads)} deleted workloads were taken. Narrow the filter.`,
    );
  if (workloads.length === 0 && !gap && !isData(output.format))
    note(`No ${flags.past || flags.state ? '' : 'unfinished '}jobs found${inScopeWords(scope)}.`);
  warnOfSources(sources);
  if (gap) throw gap;
}

export function registerJobs(program: Command): void {
  const sorts = WORKLOAD_SORTS.flatMap((sort) => [sort, `-${sort}`]);
  const command = program
    .commandsGroup('Work with jobs:')
    .command('jobs')
    .description('list unfinished jobs, with why each waits and when it may start')
    .argument('[job...]', JOBS_HELP)
    .option('--past', 'with those that have ended or been deleted, the newest first')
    .addOption(new Option('-w, --watch', 'then print each change as it happens').conflicts('past'))
    .option('--replicas', 'a row for each workload of a job that has several')
    .addOption(new Option('--sort-by <field>', 'a leading minus reverses it').choices(sorts))
    .option('--limit <number>', 'at most this many rows', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .addOption(jobOutputOption())
    .option('--no-headers', 'leave out the line of headings');
  withLedgerOptions(withFilterOptions(command)).action((words: string[], flags: JobsFlags) =>
    withJobScope(command, (api, scope) => jobs(api, words, flags, scope)),
  );
}
