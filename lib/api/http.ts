import type { IncomingMessage, ServerResponse } from 'node:http';
import { gzip } from 'node:zlib';
import { messageOf } from '@/lib/kube/errors';
import { LIMITS } from '@/lib/model/limits';
import { Problem } from '@/lib/model/problem';
import { plural } from '@/lib/model/words';

const COMPRESS_FROM_BYTES = 4096;

export function acceptsGzip({ headers }: IncomingMessage): boolean {
  return /\bgzip\b(?!\s*;\s*q=0(?![.\d]*[1-9]))/.test(headers['accept-encoding'] ?? '');
}

export function send(
  request: IncomingMessage,
  response: ServerResponse,
  status: number,
  type: string,
  text: string,
): void {
  const finish = (body: Buffer, encoding?: object): void => {
    response.writeHead(status, {
      'Content-Type': type,
      'Content-Length': body.length,
      'Cache-Control': 'no-store',
      Vary: 'Accept-Encoding',
      ...encoding,
    });
    response.end(body);
  };
  const plain = Buffer.from(text);
  if (plain.length < COMPRESS_FROM_BYTES || !acceptsGzip(request)) return finish(plain);
  gzip(plain, (error, packed) => (error ? finish(plain) : finish(packed, { 'Content-Encoding': 'gzip' })));
}

export function sendProblem(request: IncomingMessage, response: ServerResponse, problem: Problem): void {
  // Cutting the connection is the only way left to say that the answer is incomplete.
  if (response.headersSent) return void response.destroy();
  const document = problem.toDocument();
  send(request, response, document.status, 'application/problem+json', JSON.stringify(document));
}

function checkSize(body: unknown): void {
  let values = 0;
  const visit = (value: unknown, depth: number): void => {
    if (++values > LIMITS.bodyValues)
      throw new Problem('badRequest', `The body may hold at most ${plural(LIMITS.bodyValues, 'value')}.`);
    if (typeof value !== 'object' || value === null) return;
    if (depth >= LIMITS.bodyDepth)
      throw new Problem('badRequest', `The body may nest at most ${LIMITS.bodyDepth} levels deep.`);
    for (const child of Object.values(value)) visit(child, depth + 1);
  };
  visit(body, 0);
}

function readBytes(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const tooLarge = new Problem('tooLarge', `The body may have at most ${LIMITS.bodyBytes / 1024} KiB.`);
    const chunks: Buffer[] = [];
    let size = 0;
    // The rest is read and dropped: a client that is still sending would otherwise see a reset, not the answer.
    request.on('data', (chunk: Buffer) =>
      (size += chunk.length) > LIMITS.bodyBytes ? reject(tooLarge) : chunks.push(chunk),
    );
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => reject(new Problem('badRequest', 'The body was cut off.')));
    if (Number(request.headers['content-length']) > LIMITS.bodyBytes) reject(tooLarge);
  });
}

/** Whatever the Content-Type, since `curl -d` does not send the right one. An empty body is `{}`. */
export async function readJson(request: IncomingMessage): Promise<unknown> {
  const bytes = await readBytes(request);
  let body: unknown;
  try {
    const utf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
    const text = new TextDecoder(utf16 ? 'utf-16le' : 'utf-8', { fatal: true }).decode(bytes);
    body = text.trim() ? JSON.parse(text) : {};
  } catch (error) {
    throw new Problem('badRequest', `The body is not JSON in UTF-8: ${messageOf(error).slice(0, 200)}.`);
  }
  checkSize(body);
  return body;
}
