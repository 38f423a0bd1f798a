import type { BatchResult } from '@/lib/model/actions/batch';
import { listed } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import type { StopTimes } from '@/lib/model/stops/stop';
import { rowKey } from '@/lib/model/stream';
import type { RequestableAction } from '@/lib/model/vocabulary';
import type { Api } from '../backend/api';
import { Failure } from '../failure';
import { isData, section } from '../output/formats';
import { note, progress, say } from '../output/terminal';
import { referenceTo } from '../queue-names';
import { gapIn, listQueues, select, warnOfSources } from '../select';
import { confirm } from './confirm';
import type { ActionFlags } from './flags';
import { followToEnd, isLasting, timedOut } from './follow';
import { type Ending, reportEndings } from './outcome';
import { previewLines, timeLines } from './preview';
import { type Answer, type Request, resultsOf, send, take } from './request';
import { awaitStopping, TAKE_EFFECT_MS } from './stops';

// Under the five minutes for which `fetch` waits for an answer.
const LONGEST_WAIT_SECONDS = 240;
// How long an outcome may stay unknown before the command ends and says so.
const UNKNOWN_PATIENCE_MS = 5_000;

export async function targetsOf(
  api: Api,
  action: RequestableAction,
  words: string[],
  flags: ActionFlags,
): Promise<Queue[]> {
  const { list, queues, named } = await select(api, words, { ...flags, strict: true });
  if (named === Boolean(flags.all) && flags.selector === undefined)
    throw new Failure('usage', `Name the queues to ${action}, or give -l or --all; but only one of these.`);
  if (named) return queues;
  // Acting only on the queues that can be read would look like acting on all of them.
  warnOfSources(list.sources);
  const gap = gapIn(list);
  if (gap) throw gap;
  if (queues.length === 0) throw new Failure('notFound', 'No queue matches. Nothing was changed.');
  return queues;
}

function endingsOf(api: Api, answer: Answer, queues: Queue[]): Ending[] {
  const results = new Map(
    resultsOf(answer, queues).map((result) => [rowKey({ cluster: '', ...result }), result]),
  );
  return queues.map((target) => {
    const result: BatchResult = results.get(rowKey(target)) ?? { id: target.id, outcome: 'failed' };
    return { target, outcome: result.outcome, failure: result.problem && api.failureOf(result.problem) };
  });
}

/** Follows the queues on which the action was accepted, as far as the flags ask, and brings `endings` up to date. */
async function follow(
  api: Api,
  request: Request,
  answer: Answer,
  endings: Ending[],
  flags: ActionFlags,
): Promise<void> {
  const { action } = request;
  const limit = flags.wait ? flags.timeout : TAKE_EFFECT_MS;
  const deadline = limit ? AbortSignal.timeout(limit) : new AbortController().signal;
  const alive = (): Ending[] => endings.filter(({ failure, outcome }) => !failure && outcome !== 'failed');
  const targets = (): Queue[] => alive().map(({ target }) => target);
  if (request.start && !flags.wait) return;
  if (answer.stop) {
    const failures = await awaitStopping(api, answer.stop.name, action, targets(), deadline);
    for (const ending of alive()) {
      ending.failure = failures.get(ending.target.id);
      if (!ending.failure && !isLasting(action)) ending.outcome = 'done';
    }
  }
  if (flags.wait && isLasting(action) && alive().length > 0) {
    const ends = await followToEnd(api, action, targets(), deadline);
    for (const ending of alive()) {
      ending.failure = ends.get(ending.target.uid)?.failure;
      if (!ending.failure && ending.outcome === 'accepted') ending.outcome = 'done';
    }
  } else if (flags.wait) {
    for (const ending of alive())
      if (ending.outcome === 'accepted') ending.failure = timedOut(action, ['Is its controller running?']);
  }
}

export async function act(
  api: Api,
  action: RequestableAction,
  words: string[],
  flags: ActionFlags,
  times: StopTimes,
): Promise<void> {
  const { reason, ifBusy, consent, dryRun, yes } = flags;
  const queues = await targetsOf(api, action, words, flags);
  const { standalone } = api.backend;
  const timed = Object.values(times).some(Boolean);
  if (standalone && !timed)
    await (await import('./records')).checkRecords(standalone.cluster, action, queues);

  const request: Request = { action, reason, ifBusy, consent, ...times };
  const preview = await send(api, queues, { ...request, dryRun: true });
  const foreseen = endingsOf(api, preview, queues);
  const changing = foreseen.filter(({ outcome }) => outcome === 'preview').map(({ target }) => target);
  const needless = 'steps' in preview ? preview.steps.length === 0 : changing.length === 0;
  const lines = [
    ...previewLines(preview, consent),
    ...section(
      'Queues',
      queues.length > 1 && !dryRun
        ? [
            listed(
              changing.map(({ id }) => referenceTo(id)),
              20,
            ),
          ]
        : [],
    ),
    ...section('Times', timeLines(times)),
  ];
  if (dryRun) {
    if (!flags.output) say(...lines, ...section('With kubectl', preview.commands), '');
    const endings =
      needless && 'steps' in preview
        ? foreseen.map((one) => ({ ...one, outcome: 'unchanged' as const }))
        : foreseen;
    return reportEndings({ ...request, dryRun }, preview, endings, flags);
  }
  if (!needless) note(...lines);
  if (!needless && !yes) await confirm(action, changing, preview, api.signal);

  const waitSeconds = Math.min((flags.timeout || Infinity) / 1000, LONGEST_WAIT_SECONDS);
  progress(`Asking to ${action}…`);
  const patienceMs = flags.wait && isLasting(action) ? flags.timeout || Infinity : UNKNOWN_PATIENCE_MS;
  const agreed = {
    ...request,
    // With --yes nobody has read the preview, so the action is not checked against its plan.
    plan: yes ? undefined : preview.plan,
    waitSeconds: flags.wait && !timed && !isLasting(action) ? waitSeconds : 0,
  };
  const answer = await take(api, queues, agreed, { preview, patienceMs });
  const endings = endingsOf(api, answer, queues);
  if ('manifest' in answer && answer.manifest && !isData(flags.output))
    note(...section('To make it again', answer.manifest.trimEnd().split('\n')), '');
  await follow(api, request, answer, endings, flags);
  const now = new Map((await listQueues(api)).queues.map((queue) => [queue.uid, queue]));
  for (const ending of endings) ending.now = now.get(ending.target.uid);
  return reportEndings(request, answer, endings, flags);
}
