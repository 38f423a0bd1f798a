import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { type Clock } from '@/lib/model/common/clock';
import { type Credential, Credentials, type Identity } from './credentials';
import { errorFromNetwork, errorFromResponse, isKubeError, KubeError } from './errors';
import type { Connection } from './kubeconfig';

export type Query = Record<string, string | number | boolean | undefined>;

export interface KubeRequest {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  query?: Query;
  body?: unknown;
  contentType?: string;
  accept?: string;
  signal?: AbortSignal | undefined;
  /** The idle timeout: how long to wait for the response to start, and then for each chunk. */
  silenceMs?: number;
}

export interface KubeResponse {
  /** Throws a KubeError when the connection breaks or falls silent. */
  chunks: AsyncIterable<Buffer>;
}

// Longer than the API server's default 10 s webhook timeout, so that a webhook's error reaches the user.
export const DEFAULT_SILENCE_MS = 20_000;

export async function readText({ chunks }: KubeResponse): Promise<string> {
  const parts: Buffer[] = [];
  for await (const chunk of chunks) parts.push(chunk);
  return Buffer.concat(parts).toString('utf8');
}

/** Retry-After is a number of seconds from the API server, and may be a date from a gateway in front of it. */
function secondsUntil(retryAfter: string = '', now: number): number | undefined {
  if (/^\d+$/.test(retryAfter)) return Number(retryAfter);
  const at = retryAfter.endsWith(' GMT') ? Date.parse(retryAfter) : NaN;
  return Number.isNaN(at) ? undefined : Math.max(0, Math.ceil((at - now) / 1000));
}

/** HTTP to one API server: pooled connections, deadlines, and every failure as a KubeError. */
export class Transport {
  private readonly credentials: Credentials;

  constructor(
    readonly connection: Connection,
    readonly clock: Clock,
  ) {
    this.credentials = new Credentials(connection, clock);
  }

  async send(request: KubeRequest, identity: Identity | undefined): Promise<KubeResponse> {
    const credential = await this.credentials.for(identity);
    try {
      return await this.attempt(request, credential);
    } catch (error) {
      // A pooled socket can die unnoticed. Only a read is safe to send twice.
      const deadSocket = isKubeError(error, 'unreachable') && error.answer.reason === 'ECONNRESET';
      if (deadSocket && !request.method) return this.attempt(request, credential);
      // A request that was not authenticated has done nothing.
      if (isKubeError(error, 'unauthorized') && (await this.credentials.renew(credential)))
        return this.attempt(request, await this.credentials.for(identity));
      throw error;
    }
  }

  close(): void {
    this.credentials.close();
  }

  private async attempt(request: KubeRequest, { agent, headers, auth }: Credential): Promise<KubeResponse> {
    const { server } = this.connection;
    const url = new URL(server + request.path);
    for (const [name, value] of Object.entries(request.query ?? {})) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    const body = request.body === undefined ? undefined : Buffer.from(JSON.stringify(request.body));
    const outgoing = (url.protocol === 'http:' ? http : https).request(url, {
      method: request.method ?? 'GET',
      agent,
      auth,
      signal: request.signal,
      headers: {
        ...headers,
        Accept: request.accept ?? 'application/json',
        'User-Agent': 'sluice',
        // Without a length, Node drops the body of a DELETE, and its preconditions with it.
        ...(body && {
          'Content-Type': request.contentType ?? 'application/json',
          'Content-Length': body.length,
        }),
      },
    });

    const silenceMs = request.silenceMs ?? DEFAULT_SILENCE_MS;
    let silence: KubeError | undefined;
    const watchForSilence = (): (() => void) =>
      this.clock.after(silenceMs, () => {
        silence = new KubeError(
          'timeout',
          `the API server at ${server} was silent for ${silenceMs / 1000} s`,
        );
        outgoing.destroy(silence);
      });

    let cancelTimeout = watchForSilence();
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      outgoing.on('response', resolve).on('error', (error) => reject(errorFromNetwork(server, error)));
      outgoing.end(body);
    }).finally(() => cancelTimeout());

    async function* read(): AsyncGenerator<Buffer> {
      cancelTimeout = watchForSilence();
      try {
        for await (const chunk of response) {
          cancelTimeout();
          cancelTimeout = watchForSilence();
          yield chunk as Buffer;
        }
      } catch (error) {
        throw silence ?? errorFromNetwork(server, error);
      } finally {
        cancelTimeout();
      }
    }

    const answer = { chunks: read() };
    const status = response.statusCode ?? 0;
    if (status < 300) return answer;
    const retryAfter = secondsUntil(response.headers['retry-after'], this.clock.now());
    throw errorFromResponse(status, await readText(answer), retryAfter);
  }
}
