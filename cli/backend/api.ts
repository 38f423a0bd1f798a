import { isNeverSent } from '@/lib/kube/errors';
import type { ProblemDocument } from '@/lib/model/common/problem';
import { type Query, viewName } from '@/lib/model/stream';
import { Failure, failureOf, USE_A_SERVER } from '../failure';
import type { Backend } from './backend';

interface CallOptions {
  query?: Query;
  body?: object;
  accept?: string;
  signal?: AbortSignal;
}

// A server answers reads from its memory, so one that takes this long is not going to.
const READ_TIMEOUT_MS = 60_000;

export function segment(text: string): string {
  return encodeURIComponent(text);
}

/** Sluice's HTTP API, whichever back end answers it. Whatever fails is thrown as a Failure. */
export class Api {
  constructor(
    readonly backend: Backend,
    /** Aborts when the user interrupts the command. */
    readonly signal: AbortSignal,
    private readonly cluster?: string,
  ) {}

  get usualNamespace(): string | undefined {
    return this.backend.standalone?.namespace;
  }

  inCluster(cluster: string): Api {
    return new Api(this.backend, this.signal, cluster);
  }

  async get<Answer>(route: string, query?: Query): Promise<Answer> {
    return this.json(await this.call(route, { query, signal: AbortSignal.timeout(READ_TIMEOUT_MS) }));
  }

  async post<Answer>(route: string, body: object, query?: Query): Promise<Answer> {
    return this.json(await this.call(route, { query, body }));
  }

  /** `route` is what follows `/api/v1/`. */
  async call(route: string, { query, body, accept, signal }: CallOptions): Promise<Response> {
    const request = {
      method: body ? 'POST' : 'GET',
      headers: {
        Accept: accept ?? 'application/json',
        'X-Sluice-Client': 'cli',
        ...(body && { 'Content-Type': 'application/json' }),
      },
      body: body && JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, this.signal]) : this.signal,
    };
    const response = await this.backend
      .fetch(viewName(`/api/v1/${route}`, { cluster: this.cluster, ...query }), request)
      .catch((error: unknown) => Promise.reject(this.lost(error, body)));
    if (response.ok) return response;
    const problem = (await response.json().catch(() => undefined)) as Partial<ProblemDocument> | undefined;
    if (typeof problem?.code !== 'string' || typeof problem.detail !== 'string')
      throw this.notSluice(response);
    throw this.failureOf({ steps: [], ...problem, status: response.status } as ProblemDocument);
  }

  failureOf(problem: ProblemDocument): Failure {
    const alone = this.backend.standalone !== undefined;
    const hints: Record<string, string | false> = {
      unauthenticated: !alone && 'Give a Kubernetes bearer token in SLUICE_TOKEN, or with --token.',
      stopsUnavailable: alone && USE_A_SERVER,
      stopActive: `To end it: sluice end-stop ${problem.stop}`,
    };
    const hint = hints[problem.code];
    // With no server, the account that lacks the right is the user's own.
    const status = alone && problem.code === 'stopsUnavailable' ? 403 : problem.status;
    return failureOf({ ...problem, status }, hint ? [hint] : []);
  }

  /** `body`: that of the request, if it had one. */
  lost(error: unknown, body?: object): Failure {
    const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException };
    const words = cause?.message || cause?.code || message;
    const what = `No answer from Sluice at ${this.backend.address}: ${words}.`;
    const changes = body && !('dryRun' in body && body.dryRun) && !isNeverSent(cause?.code);
    if (!changes) return new Failure('unreachable', what);
    return new Failure('unknown', what, [
      'It is not known whether the change was made. It is safe to repeat.',
    ]);
  }

  private async json<Answer>(response: Response): Promise<Answer> {
    if (!response.headers.get('content-type')?.includes('json')) throw this.notSluice(response);
    return (await response.json().catch((error: unknown) => Promise.reject(this.lost(error)))) as Answer;
  }

  private notSluice({ status, headers }: Response): Failure {
    const location = headers.get('location')?.split('?')[0];
    return new Failure(
      status === 401 || status === 403 ? 'forbidden' : 'unreachable',
      `${this.backend.address} answered ${status}${location ? `, pointing to ${location}` : ''}, and not as Sluice does.`,
      [
        "--server takes the address of Sluice's console, not of the Kubernetes API. Check any proxy in between.",
      ],
    );
  }
}
