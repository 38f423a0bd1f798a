import { messageOf } from '@/lib/kube/errors';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import { plural } from '@/lib/model/common/words';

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

async function readBytes({ body, headers }: Request): Promise<Buffer> {
  const tooLarge = new Problem('tooLarge', `The body may have at most ${LIMITS.bodyBytes / 1024} KiB.`);
  if (!body) return Buffer.alloc(0);
  return new Promise((resolve, reject) => {
    const chunks: Uint8Array[] = [];
    let size = 0;
    // The rest is read and dropped: a client that is still sending would otherwise see a reset, not the answer.
    const write = (chunk: Uint8Array): void =>
      (size += chunk.length) > LIMITS.bodyBytes ? reject(tooLarge) : void chunks.push(chunk);
    body.pipeTo(new WritableStream({ write })).then(
      () => resolve(Buffer.concat(chunks)),
      () => reject(new Problem('badRequest', 'The body was cut off.')),
    );
    if (Number(headers.get('content-length')) > LIMITS.bodyBytes) reject(tooLarge);
  });
}

/** Ignores the Content-Type, since `curl -d` does not send the right one. An empty body is `{}`. */
export async function readJson(request: Request): Promise<unknown> {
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
