import { pause, systemClock } from '@/lib/model/common/clock';
import type { ProblemDocument } from '@/lib/model/common/problem';
import { goToSignIn } from './sign-in';

// While another request renews the session. Its answer brings the cookie that this one then sends.
const RENEWAL = { waitMs: 500, tries: 30 };

class RequestError extends Error {
  override readonly name = 'RequestError';

  constructor(readonly problem: ProblemDocument) {
    super(problem.detail);
  }
}

/** For a failure that the server could not describe, because no answer of its own arrived. */
function noAnswer(detail: string, status: number = 0): ProblemDocument {
  return { type: 'about:blank', title: 'Sluice did not answer', status, code: 'noAnswer', detail, steps: [] };
}

export function problemOf(error: unknown): ProblemDocument {
  return error instanceof RequestError ? error.problem : noAnswer('The connection to Sluice was lost.');
}

async function readProblem(response: Response): Promise<ProblemDocument> {
  const body = (await response.json().catch(() => null)) as Partial<ProblemDocument> | null;
  const fallback = noAnswer(`A proxy in front of Sluice answered ${response.status}.`, response.status);
  return typeof body?.code === 'string' && typeof body.detail === 'string'
    ? { ...fallback, ...body }
    : fallback;
}

export interface RequestOptions {
  /** Makes it a POST. */
  body?: object;
  accept?: string;
  signal?: AbortSignal;
}

async function send(url: string, { body, accept, signal }: RequestOptions): Promise<Response> {
  const response = await fetch(url, {
    method: body ? 'POST' : 'GET',
    headers: {
      Accept: accept ?? 'application/json',
      'X-Sluice-Client': 'ui',
      ...(body && { 'Content-Type': 'application/json' }),
    },
    body: body && JSON.stringify(body),
    cache: 'no-store',
    redirect: 'manual',
    signal,
  });
  if (response.ok) return response;
  const problem = await readProblem(response);
  // The API never redirects: that is a proxy whose session has ended. Without sign-in, a 401 is the kubeconfig's.
  const fromProxy =
    response.type === 'opaqueredirect' || (problem.code === 'noAnswer' && response.status === 401);
  if (fromProxy || response.headers.has('WWW-Authenticate')) goToSignIn();
  throw new RequestError(problem);
}

/** Every request of the browser goes through here, the stream too. */
export async function request(url: string, options: RequestOptions = {}): Promise<Response> {
  for (let tries = 1; ; tries++) {
    try {
      return await send(url, options);
    } catch (error) {
      if (problemOf(error).code !== 'sessionRenewing' || tries === RENEWAL.tries) throw error;
      await pause(systemClock, RENEWAL.waitMs, options.signal);
    }
  }
}

export async function requestJson<Answer>(url: string, options?: RequestOptions): Promise<Answer> {
  return (await (await request(url, options)).json()) as Answer;
}
