import { hkdfSync } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { compactDecrypt, CompactEncrypt } from 'jose';
import type { z } from 'zod';
import { Problem } from '@/lib/model/common/problem';

// A browser keeps at most 4,096 bytes in one cookie, its name included.
const PART_BYTES = 3800;
const MAX_PARTS = 12;
/** Room for the largest session, beside everything else that a request carries. */
export const MAX_HEADER_BYTES = 96 * 1024;

const ENCRYPTION = { alg: 'dir', enc: 'A256GCM' };

export interface Exchange {
  request: Request;
  /** Added to the response, whether it is an answer or a problem. */
  responseHeaders: Headers;
  /** The response has already started, as for an open stream, so no more cookies can be set. */
  answered?: boolean;
}

export interface CookiePlace {
  path: string;
  secure(request: Request): boolean;
}

function cookiesOf({ headers }: Request): Map<string, string> {
  const pairs = (headers.get('cookie') ?? '').split(';').map((pair) => pair.trim().split('='));
  // If two cookies share a name, a browser sends the one with the longer path first.
  return new Map(pairs.reverse().map(([name = '', value = '']) => [name, value]));
}

/** A value that only Sluice's replicas can read or make, in as many cookies as it needs. */
export class SealedCookie<Value> {
  private readonly keys: Uint8Array[];

  /** The first of `secrets` encrypts, and any of them decrypts. */
  constructor(
    private readonly name: string,
    private readonly schema: z.ZodType<Value>,
    secrets: string[],
    private readonly place: CookiePlace,
  ) {
    this.keys = secrets.map((secret) => new Uint8Array(hkdfSync('sha256', secret, '', name, 32)));
  }

  isIn(request: Request): boolean {
    return Boolean(cookiesOf(request).get(this.partName(0)));
  }

  /** Undefined when it is absent, altered, or sealed with another secret. */
  async read(request: Request): Promise<Value | undefined> {
    const cookies = cookiesOf(request);
    // The first part says how many there are, so that one left over from a longer value does no harm.
    const [count, first] = cookies.get(this.partName(0))?.split('~') ?? [];
    if (!first) return undefined;
    const rest = this.partNames().slice(1, Number(count));
    const sealed = first + rest.map((name) => cookies.get(name)).join('');
    for (const key of this.keys) {
      const opened = await compactDecrypt(sealed, key, {
        keyManagementAlgorithms: [ENCRYPTION.alg],
        contentEncryptionAlgorithms: [ENCRYPTION.enc],
      }).catch(() => undefined);
      if (opened) return this.schema.safeParse(JSON.parse(inflateRawSync(opened.plaintext).toString())).data;
    }
    return undefined;
  }

  async write(exchange: Exchange, value: Value, lifeMs: number): Promise<void> {
    const sealed = await new CompactEncrypt(deflateRawSync(JSON.stringify(value)))
      .setProtectedHeader(ENCRYPTION)
      .encrypt(this.keys[0] as Uint8Array);
    const parts = sealed.match(new RegExp(`.{1,${PART_BYTES}}`, 'g')) ?? [];
    if (parts.length > MAX_PARTS)
      throw new Problem('tooLarge', 'The session is too large for cookies. Put fewer groups in the token.');
    this.set(
      exchange,
      parts.map((part, index) => (index === 0 ? `${parts.length}~${part}` : part)),
      lifeMs,
    );
  }

  clear(exchange: Exchange): void {
    this.set(exchange, [], 0);
  }

  private set({ request, responseHeaders }: Exchange, parts: string[], lifeMs: number): void {
    const present = cookiesOf(request);
    const attributes = `Path=${this.place.path}; HttpOnly; SameSite=Lax${this.place.secure(request) ? '; Secure' : ''}`;
    for (const [index, name] of this.partNames().entries()) {
      const part = parts[index];
      const seconds = part ? Math.ceil(lifeMs / 1000) : 0;
      if (part || present.has(name))
        responseHeaders.append('Set-Cookie', `${name}=${part ?? ''}; Max-Age=${seconds}; ${attributes}`);
    }
  }

  private partName(index: number): string {
    return `${this.name}.${index}`;
  }

  private partNames(): string[] {
    return Array.from({ length: MAX_PARTS }, (_, index) => this.partName(index));
  }
}
