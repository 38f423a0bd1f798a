import type { Command } from 'commander';
import { LIMITS } from '@/lib/model/common/limits';
import type { Fit, FitQuestion } from '@/lib/model/forecast/fit';
import type { Verdict } from '@/lib/model/forecast/verdict';
import { withApi, withConnectionOptions } from '../backend';
import type { Api } from '../backend/api';
import { EXIT, Failure } from '../failure';
import { readManifests } from '../manifests';
import { nonEmpty, repeated, wholeNumber } from '../options';
import { fitLines } from '../output/fit';
import { isData, type OutputFlags, outputOption, printData } from '../output/formats';
import { note, say } from '../output/terminal';
import { select, warnOfSources } from '../select';

interface FitFlags extends OutputFlags {
  filename?: string[];
  queue?: string;
  pods?: number;
  priorityClass?: string;
  namespace?: string;
  compare: boolean;
  now?: boolean;
}

async function subjectOf(
  requests: string[],
  { filename = [], pods, priorityClass }: FitFlags,
): Promise<FitQuestion> {
  if (filename.length > 0 === requests.length > 0)
    throw new Failure('usage', 'Give either a manifest with -f, or requests such as cpu=2 memory=8Gi.');
  if (requests.length > 0) return { requests: requests.join(','), pods, priorityClass };
  if ((pods ?? priorityClass) !== undefined)
    throw new Failure('usage', '--pods and --priority-class go with requests. A manifest has its own.');
  return { manifest: await readManifests(filename, LIMITS.fitManifestBytes) };
}

/** Of the job that fares worst. */
function exitCodeOf({ jobs }: Fit, { now }: FitFlags): number {
  const has = (verdict: Verdict): boolean => jobs.some((job) => job.verdict === verdict);
  if (has('refused') || has('never')) return EXIT.refused;
  if (now && has('later')) return EXIT.wouldWait;
  return has('unknown') ? EXIT.cannotTell : 0;
}

async function fit(api: Api, subject: FitQuestion, flags: FitFlags): Promise<void> {
  const { queue, namespace, compare, output } = flags;
  // A bare name is left to the server, which knows the manifest's namespace.
  const [named] = queue?.includes('/') ? (await select(api, [queue], flags)).queues : [];
  const question = {
    ...subject,
    queue: named?.id ?? queue,
    namespace,
    defaultNamespace: api.usualNamespace,
    compare,
  };
  const answer = await api.post<Fit>('fit', question, named && { cluster: named.cluster });
  warnOfSources(answer.sources);
  if (isData(output)) await printData(output, answer);
  else say(...answer.jobs.flatMap((job, index) => [...(index > 0 ? [''] : []), ...fitLines(job)]));
  note(...answer.notes.map(({ message }) => `warning: ${message}`));
  process.exitCode ||= exitCodeOf(answer, flags);
}

export function registerFit(program: Command): void {
  const command = program
    .command('fit')
    .description('say whether a job would be accepted and fit, and when it would start; creates nothing')
    .argument('[requests...]', 'instead of -f: what one pod asks for, such as cpu=2 nvidia.com/gpu=1')
    .option(
      '-f, --filename <file>',
      'a manifest in YAML or JSON, or - for the standard input',
      (file: string, earlier: string[] = []) => repeated(file, earlier),
    )
    .option('-q, --queue <queue>', "the queue to ask about, instead of the manifest's", nonEmpty)
    .option(
      '--pods <count>',
      'with requests: how many such pods start together',
      wholeNumber(1, LIMITS.fitPods),
    )
    .option('--priority-class <name>', 'with requests: their priority class', nonEmpty)
    .option('--no-compare', 'leave out the other queues')
    .option('--now', `exit ${EXIT.wouldWait} if it would have to wait`)
    .addOption(outputOption());
  withConnectionOptions(command).action(async (requests: string[], flags: FitFlags) => {
    const subject = await subjectOf(requests, flags);
    await withApi(command, (api) => fit(api, subject, flags));
  });
}
