// One queue goes to its own route and several go to the batch route. Past here, the two look alike.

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
import { progress } from '../output/terminal';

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
  throw new Failure('unreachable', `The connection was lost after ${ended} of ${queues.length} queues.`, [
    'It is safe to repeat.',
  ]);
}

/** The answer can come while later stages are still to be taken, and any of them can fail. */
async function awaitStages(api: Api, name: string, cluster: string): Promise<string[] | undefined> {
  for (;;) {
    const answer = await api
      .get<{ action: ActionSummary }>(`actions/${segment(name)}`, { cluster })
      .catch((error: unknown) => {
        // Without stored records, another replica does not know the action.
        if (!(error instanceof Failure && error.kind === 'notFound')) throw error;
      });
    if (!answer) return undefined;
    const { phase, steps, message = 'It did not finish.', action } = answer.action;
    const code = (Object.keys(PROBLEMS) as ProblemCode[]).find((known) => known === answer.action.code);
    if (phase === 'done') return steps;
    const done = steps.map((step) => `Already done: ${step}`);
    if (phase !== 'running')
      throw code
        ? api.failureOf(new Problem(code, message, { steps }).toDocument())
        : new Failure('failed', message, done);
    progress(steps.at(-1) ?? `Asking to ${action} it…`);
    await pause(systemClock, POLL_MS, api.signal);
  }
}

export async function send(api: Api, queues: Queue[], request: Request): Promise<Answer> {
  const [only, ...others] = queues;
  if (!only || others.length > 0) return sendBatch(api, queues, request);
  const { id, uid, cluster } = only;
  const answer = await api.post<ActionAnswer>(
    `queues/${segment(id)}/actions`,
    { ...request, uid },
    { cluster },
  );
  if (answer.outcome !== 'accepted' || !answer.record) return answer;
  return { ...answer, steps: (await awaitStages(api, answer.record, cluster)) ?? answer.steps };
}

export function resultsOf(answer: Answer, [first]: Queue[]): BatchResult[] {
  return 'results' in answer
    ? answer.results
    : [{ id: first?.id ?? '', cluster: first?.cluster, outcome: answer.outcome }];
}
