import { promisify } from 'node:util';
import { brotliCompressSync, brotliDecompress, constants } from 'node:zlib';

export const [HELD, BORROWED, LOST] = [0, 1, 2];

/**
 * One resource's use on one UTC day, as columns. A year of millions of jobs is summed from these in about two seconds,
 * and exactly: totals by day could give neither percentiles, nor distinct jobs, nor days in another time zone.
 */
export interface Pieces {
  kind: Int32Array;
  account: Int32Array;
  job: Int32Array;
  /** Seconds into the day. */
  since: Int32Array;
  until: Int32Array;
  /** The wait that ended at `since`, or -1. */
  wait: Int32Array;
  /** For LOST, amount times seconds. */
  amount: Float64Array;
  /** 0 where no other piece belongs to the same job. */
  jobKey: Float64Array;
}

export type Piece = Record<keyof Pieces, number>;

const FLOATS = ['amount', 'jobKey'] as const;
const INTEGERS = ['kind', 'account', 'job', 'since', 'until', 'wait'] as const;
const PIECE_BYTES = FLOATS.length * 8 + INTEGERS.length * 4;

function columnsOf(buffer: ArrayBufferLike, offset: number, length: number): Pieces {
  const integers = offset + FLOATS.length * 8 * length;
  return Object.fromEntries([
    ...FLOATS.map((name, index) => [name, new Float64Array(buffer, offset + index * 8 * length, length)]),
    ...INTEGERS.map((name, index) => [name, new Int32Array(buffer, integers + index * 4 * length, length)]),
  ]) as Pieces;
}

export function toColumns(pieces: Piece[]): Pieces {
  const columns = columnsOf(new ArrayBuffer(pieces.length * PIECE_BYTES), 0, pieces.length);
  for (const name of [...FLOATS, ...INTEGERS]) columns[name].set(pieces.map((piece) => piece[name]));
  return columns;
}

/** For columns that `toColumns` made. */
export function pack({ amount }: Pieces): Buffer {
  return brotliCompressSync(amount.buffer as ArrayBuffer, {
    params: { [constants.BROTLI_PARAM_QUALITY]: 2 },
  });
}

export async function unpack(packed: Uint8Array): Promise<Pieces> {
  const bytes = await promisify(brotliDecompress)(packed, { chunkSize: 1 << 21 });
  return columnsOf(bytes.buffer, bytes.byteOffset, bytes.length / PIECE_BYTES);
}
