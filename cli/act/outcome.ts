import type { BatchResult } from '@/lib/model/actions/batch';
import type { Queue } from '@/lib/model/queues/queue';
import type { RequestableAction } from '@/lib/model/vocabulary';
import { Failure } from '../failure';
import { isData, moment, type OutputFlags, printData } from '../output/formats';
import { note, say } from '../output/terminal';
import { referenceTo } from '../queue-names';
import type { Answer, Request } from './request';

/** How the action went for one queue. */
export interface Ending {
  target: Queue;
  outcome: BatchResult['outcome'];
  failure?: Failure | undefined;
  /** The queue afterwards, unless it is gone. */
  now?: Queue | undefined;
}

/** The states in which a queue shows each action's effect. */
const SHOWN_AS: Record<RequestableAction, readonly string[]> = {
  open: ['open'],
  hold: ['held'],
  close: ['closing', 'closed'],
  drain: ['draining', 'drained'],
  delete: ['deleting', 'closing'],
  repair: [],
};

/** Only the queue's own state may say that it is closed. Until then, the action was requested. */
function inWords({ action, start }: Request, { outcome, now }: Ending): string {
  if (outcome === 'preview') return `would ${action} (dry run)`;
  const through = now?.inheritedFrom ? `, through ${referenceTo(now.inheritedFrom)}` : '';
  if (outcome === 'unchanged') return `unchanged${now ? ` (${now.state}${through})` : ''}`;
  if (start && outcome === 'accepted') return `${action} scheduled for ${moment(start)}`;
  if (!now) return 'deleted';
  if (!SHOWN_AS[action].includes(now.state))
    return `${action} ${outcome === 'done' ? 'done' : 'requested'} (${now.state})`;
  return `${now.state}${now.progress ? `: ${now.progress.message}` : ''}`;
}

function asData(answer: Answer, endings: Ending[]): object {
  const [first] = endings;
  if (!('results' in answer))
    return answer.outcome === 'preview'
      ? answer
      : { ...answer, outcome: first?.outcome, queue: first?.now ?? null };
  const outcomes = new Map(endings.map(({ target, outcome }) => [`${target.id} ${target.cluster}`, outcome]));
  const results = answer.results.map((result) => ({
    ...result,
    outcome: outcomes.get(`${result.id} ${result.cluster}`) ?? result.outcome,
  }));
  return { ...answer, results };
}

/** Prints a line for each queue. Throws if any failed: with their exit code if they share one. */
export async function reportEndings(
  request: Request,
  answer: Answer,
  endings: Ending[],
  { output }: OutputFlags,
): Promise<void> {
  const failed = endings.flatMap(({ target, failure }) => (failure ? [{ target, failure }] : []));
  const fine = endings.filter(({ failure }) => !failure);
  const { stop } = answer;
  const until = request.until ? `, until ${moment(request.until)}` : '';
  const by = stop && !request.dryRun ? `, by the stop ${stop.name}` : '';
  if (isData(output)) await printData(output, asData(answer, endings));
  else if (output === 'name') say(...fine.map(({ target }) => referenceTo(target.id)));
  else say(...fine.map((one) => `${referenceTo(one.target.id)} ${inWords(request, one)}${until}${by}`));

  const [first] = failed;
  if (!first) return;
  if (endings.length === 1) throw first.failure;
  for (const { target, failure } of failed)
    note(
      `error: ${referenceTo(target.id)}: ${failure.message}`,
      ...failure.details.map((line) => `  ${line}`),
    );
  const unknown = failed.filter(({ failure }) => failure.kind === 'unknown').length;
  if (unknown > 0)
    throw new Failure('unknown', `The outcome is not known for ${unknown} of ${endings.length} queues.`);
  const kind = failed.every(({ failure }) => failure.kind === first.failure.kind)
    ? first.failure.kind
    : 'failed';
  throw new Failure(kind, `${failed.length} of ${endings.length} queues did not ${request.action}.`);
}
