import type { KubeList } from './types';

const ITEMS = '"items":[';
const METADATA = '"metadata":{';
/** Only `kind` and `apiVersion` come before an item's metadata. */
const OPENING_BYTES = 512;
const PIECE_BYTES = 64 * 1024;

export interface ListPage<T> {
  metadata: KubeList<T>['metadata'];
  /** Parsed only as they are asked for. */
  pieces: Iterable<T[]>;
}

/** Takes one page after another into the same memory. V8 frees a Buffer of megabytes only at its next full collection. */
export class PageBuffer {
  private bytes = Buffer.alloc(0);

  /** What it gives is overwritten by the next call. */
  async fill(chunks: AsyncIterable<Buffer>): Promise<Buffer> {
    let length = 0;
    for await (const chunk of chunks) {
      const needed = length + chunk.length;
      if (needed > this.bytes.length) {
        const larger = Buffer.allocUnsafeSlow(2 * needed);
        this.bytes.copy(larger, 0, 0, length);
        this.bytes = larger;
      }
      length += chunk.copy(this.bytes, length);
    }
    return this.bytes.subarray(0, length);
  }
}

function parsed<T>(text: string): T | undefined {
  try {
    return JSON.parse(text) as T;
  } catch {
    return undefined;
  }
}

/** The items from `start` to `end`. A cut at a nested object that looks like an item is not JSON, so it is moved on. */
function* piecesOf<T>(
  page: Buffer,
  start: number,
  end: number,
  seam: Buffer,
  size: number,
): Generator<T[], void> {
  for (let reach = size; start < end;) {
    const found = page.indexOf(seam, start + reach);
    const cut = found < 0 ? end : Math.min(found, end);
    const text = `[${page.toString('utf8', start, cut)}]`;
    const items = cut === end ? (JSON.parse(text) as T[]) : parsed<T[]>(text);
    if (items) yield items;
    [start, reach] = items ? [cut + 1, size] : [start, 2 * (cut - start)];
  }
}

/**
 * Reads a page's metadata first, wherever it stands, so that the next page can be asked for while this one's items
 * are parsed. A page parsed whole would also survive into V8's old generation, and collecting that pauses the server.
 * Items are told apart by how the first one begins. Like `JSON.parse`, it throws a SyntaxError.
 */
export function readListPage<T>(page: Buffer, pieceBytes: number = PIECE_BYTES): ListPage<T> {
  const start = page.indexOf(ITEMS) + ITEMS.length;
  const opening = page.subarray(start, start + OPENING_BYTES).indexOf(METADATA);
  if (start >= ITEMS.length && opening >= 0) {
    const seam = Buffer.concat([Buffer.from(','), page.subarray(start, start + opening + METADATA.length)]);
    const end = page.lastIndexOf(seam);
    // The page with only its last item.
    const rest =
      end > start && parsed<KubeList<T>>(page.toString('utf8', 0, start) + page.toString('utf8', end + 1));
    if (rest && Array.isArray(rest.items)) {
      const pieces = function* (last: T[]): Generator<T[], void> {
        yield* piecesOf<T>(page, start, end, seam, pieceBytes);
        yield last;
      };
      return { metadata: rest.metadata, pieces: pieces(rest.items) };
    }
  }
  const whole = JSON.parse(page.toString()) as KubeList<T> | null;
  if (!Array.isArray(whole?.items)) throw new SyntaxError('not a list');
  return { metadata: whole.metadata, pieces: [whole.items] };
}
