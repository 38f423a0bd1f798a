import { constants, deflateRawSync } from 'node:zlib';

// Below this, compressing gains less than it costs in delay.
const COMPRESS_FROM_BYTES = 1024;
// Larger ones are first views, which are rare.
const COMPRESS_WELL_FROM_BYTES = 64 * 1024;

/** A deflate block that holds its bytes as they are (RFC 1951, section 3.2.4). */
function storedBlock(bytes: Buffer): Buffer {
  const header = Buffer.alloc(5);
  header.writeUInt16LE(bytes.length, 1);
  header.writeUInt16LE(~bytes.length & 0xffff, 3);
  return Buffer.concat([header, bytes]);
}

/** One server-sent event, encoded once for all its readers. */
export class Frame {
  readonly plain: Buffer;
  private blocks: Buffer | undefined;

  /** `data` is an object, or the JSON of one. `view` becomes its first field. */
  constructor(event: string, data: object | string, view?: string) {
    const fields = (typeof data === 'string' ? data : JSON.stringify(data)).slice(1);
    const first = view === undefined ? '' : `"view":${JSON.stringify(view)}${fields === '}' ? '' : ','}`;
    this.plain = Buffer.from(`event: ${event}\ndata: {${first}${fields}\n\n`);
  }

  /** Deflate blocks that refer to nothing before them, so that they fit into any viewer's gzip stream. */
  get deflated(): Buffer {
    const { length } = this.plain;
    const level =
      length < COMPRESS_WELL_FROM_BYTES ? constants.Z_BEST_SPEED : constants.Z_DEFAULT_COMPRESSION;
    return (this.blocks ??=
      length < COMPRESS_FROM_BYTES
        ? storedBlock(this.plain)
        : deflateRawSync(this.plain, { level, finishFlush: constants.Z_FULL_FLUSH }));
  }
}
