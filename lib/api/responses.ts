import { ReadableStream } from 'node:stream/web';
import { toProblem } from '@/lib/kube/problem';
import { CSV_TYPE } from '@/lib/model/common/csv';
import type { ProblemDocument } from '@/lib/model/common/problem';
import type { Runtime } from './runtime';

export const PROBLEM_TYPE = 'application/problem+json';

/** For a body that must reach the caller piece by piece. nginx would otherwise hold it until its buffer is full. */
export const UNBUFFERED = { 'Cache-Control': 'no-store, no-transform', 'X-Accel-Buffering': 'no' };

type Requested = { method?: string | undefined; url?: string | undefined };

export function textResponse(text: string, type: string, status: number = 200): Response {
  const bytes = Buffer.from(text);
  const headers = { 'Content-Type': type, 'Content-Length': `${bytes.length}`, 'Cache-Control': 'no-store' };
  return new Response(bytes, { status, headers });
}

export function jsonResponse(answer: unknown, status: number = 200): Response {
  return textResponse(JSON.stringify(answer), 'application/json', status);
}

/** The change was requested, but the watch has not shown it yet. */
export function accepted(answer: object): Response {
  return jsonResponse(answer, 202);
}

/** Takes the next piece only when the caller has read the last. An error cuts the connection. */
export function streamedResponse(
  pieces: AsyncIterable<string | Buffer> | Iterable<string | Buffer>,
  headers: Record<string, string>,
): Response {
  async function* bytes(): AsyncGenerator<Buffer> {
    for await (const piece of pieces) yield typeof piece === 'string' ? Buffer.from(piece) : piece;
  }
  return new Response(ReadableStream.from(bytes()) as BodyInit, { headers });
}

export function csvResponse(
  fileName: string,
  pieces: AsyncIterable<string | Buffer> | Iterable<string>,
): Response {
  return streamedResponse(pieces, {
    'Content-Type': CSV_TYPE,
    'Content-Disposition': `attachment; filename="${fileName}"`,
    'Cache-Control': 'no-store',
  });
}

export function redirectResponse(address: string): Response {
  return new Response(null, { status: 303, headers: { Location: address, 'Cache-Control': 'no-store' } });
}

/** Logs a failure of our own, since the caller is told to look in the log. */
export function reportFailure(
  { logger }: Runtime,
  error: unknown,
  { method, url = '' }: Requested,
): ProblemDocument {
  const problem = toProblem(error).toDocument();
  if (problem.code === 'internal')
    logger.error({ err: error, method, path: url.replace(/^\w+:\/\/[^/]*|\?.*/g, '') }, 'a request failed');
  return problem;
}

export function problemResponse(runtime: Runtime, error: unknown, request: Requested): Response {
  const problem = reportFailure(runtime, error, request);
  const response = textResponse(JSON.stringify(problem), PROBLEM_TYPE, problem.status);
  if (problem.code === 'unauthenticated' && runtime.authenticator)
    response.headers.set('WWW-Authenticate', 'Bearer');
  return response;
}
