// One queue goes to its own route and several go to the batch route. Past here, the two look alike.

import { isLasting } from './follow';
import { resultOf } from '@/lib/model/actions/result';
import { readLines } from '@/lib/client/lines';
import type { ActionAnswer, ActionOptions } from '@/lib/model/actions/action';
import type { ActionSummary } from '@/lib/model/actions/action-record';
import type { BatchAnswer, BatchLine, BatchResult } from '@/lib/model/actions/batch';
import { pause, systemClock } from '@/lib/model/common/clock';
import { Problem, type ProblemCode, PROBLEMS } from '@/lib/model/common/problem';
import type { Queue } from '@/lib/model/queues/queue';
import type { RequestableAction } from '@/lib/model/vocabulary';
import { type Api, segment } from '../backend/api';
import { Failure } from '../failure';
import { note, progress } from '../output/terminal';

export type Answer = ActionAnswer | BatchAnswer;
export type Request = ActionOptions & { action: RequestableAction };

export const POLL_MS = 200;

async function sendBatch(api: Api, queues: Queue[], request: Request): Promise<BatchAnswer> {
  const body = { ...request, queues: queues.map(({ id, cluster, uid }) => ({ id, cluster, uid })) };
  const response = await api.call('batches', { body, accept: 'application/x-ndjson' });
  let ended = 0;
  try {
    // A preview or a stop is answered with one JSON document, not a stream.
    if (!response.headers.get('content-type')?.includes('ndjson'))
      return (await response.json()) as BatchAnswer;
    for await (const text of readLines(response)) {
      const line = JSON.parse(text) as BatchLine;
      if ('answer' in line) return line.answer;
      if ('result' in line) ended++;
      progress(`${ended} of ${queues.length} queues`);
    }
  } catch {
    api.signal.throwIfAborted();
  }
  throw new Failure(
    request.dryRun ? 'unreachable' : 'unknown',
    `The connection was lost after ${ended} of ${queues.length} queues.`,
    ['It is safe to repeat.'],
  );
}

function failureOfRecord(
  api: Api,
  { name, code, steps, message = 'It did not finish.' }: ActionSummary,
): Failure {
  const known = (Object.keys(PROBLEMS) as ProblemCode[]).find((one) => one === code);
  if (known) return api.failureOf(new Problem(known, message, { steps, record: name }).toDocument());
  return new Failure(
    'failed',
    message,
    steps.map((step) => `Already done: ${step}`),
  );
}

/**
 * The answer can come while later stages are still to be taken, and any of them can fail. An outcome that is not
 * known gets `patienceMs` to be settled.
 */
async function awaitStages(
  api: Api,
  { name, cluster }: { name: string; cluster: string },
  patienceMs: number,
  told?: Failure,
): Promise<string[] | undefined> {
  let unknown = told;
  let deadline: number | undefined;
  for (;;) {
    const answer = await api
      .get<{ action: ActionSummary }>(`actions/${segment(name)}`, { cluster })
      .catch((error: unknown) => {
        // Without stored records, another replica does not know the action.
        if (!unknown && !(error instanceof Failure && error.kind === 'notFound')) throw error;
      });
    if (!answer && !unknown) return undefined;
    if (answer) {
      const { action: record } = answer;
      const result = resultOf(record);
      if (result === 'done') return record.steps;
      if (result !== 'running' && result !== 'unknown') throw failureOfRecord(api, record);
      unknown = result === 'unknown' ? failureOfRecord(api, record) : undefined;
      progress(record.steps.at(-1) ?? `Asking to ${record.action} it…`);
    }
    if (unknown && deadline === undefined)
      note('warning: The outcome is not known yet. Waiting for the cluster.');
    deadline = unknown && (deadline ?? Date.now() + patienceMs);
    if (unknown && Date.now() >= (deadline ?? 0)) throw unknown;
    api.signal.throwIfAborted();
    await pause(systemClock, POLL_MS, api.signal);
  }
}

export function send(api: Api, queues: Queue[], request: Request): Promise<Answer> {
  const [only, ...others] = queues;
  if (!only || others.length > 0) return sendBatch(api, queues, request);
  const { id, uid, cluster } = only;
  return api.post<ActionAnswer>(`queues/${segment(id)}/actions`, { ...request, uid }, { cluster });
}

/** Sends the action that `preview` showed, and sees the stages of a single queue through. */
export async function take(
  api: Api,
  queues: Queue[],
  request: Request,
  { preview, patienceMs }: { preview: Answer; patienceMs: number },
): Promise<Answer> {
  const cluster = queues[0]?.cluster ?? '';
  let answer: Answer;
  try {
    answer = await send(api, queues, request);
  } catch (error) {
    if (!(error instanceof Failure && error.record) || 'results' in preview) throw error;
    const steps = (await awaitStages(api, { name: error.record, cluster }, patienceMs, error)) ?? [];
    return {
      ...preview,
      outcome: isLasting(request.action) ? 'accepted' : 'done',
      steps,
      record: error.record,
    };
  }
  if ('results' in answer || answer.outcome !== 'accepted' || !answer.record) return answer;
  return {
    ...answer,
    steps: (await awaitStages(api, { name: answer.record, cluster }, patienceMs)) ?? answer.steps,
  };
}

export function resultsOf(answer: Answer, [first]: Queue[]): BatchResult[] {
  return 'results' in answer
    ? answer.results
    : [{ id: first?.id ?? '', cluster: first?.cluster, outcome: answer.outcome }];
}
