import { decodeJwt } from 'jose';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';

/** Cleans up a pasted token, which may be quoted, follow `Bearer` or `token:`, or be wrapped by a terminal. */
export function pastedToken(text: string): string {
  const token = text
    .trim()
    .replace(/^["']?(authorization:\s*)?(bearer\s+|token:\s+)/i, '')
    .replace(/[\s\u200b]+/g, '')
    .replace(/^["']|["']$/g, '');
  if (token.length > LIMITS.tokenLength)
    throw new Problem('tooLarge', `A token may have at most ${LIMITS.tokenLength} characters.`);
  if (!/^[!-~]+$/.test(token))
    throw new Problem('badRequest', 'That is not a token: it is empty, or has characters that no token has.');
  return token;
}

/** Only for wording a refusal: the claim is not verified, and not every token is a JWT. */
export function hasExpired(token: string, now: number): boolean {
  try {
    return (decodeJwt(token).exp ?? Infinity) * 1000 <= now;
  } catch {
    return false;
  }
}

export function bearerToken({ headers }: Request): string | undefined {
  return /^bearer +([!-~]+)$/i.exec(headers.get('authorization') ?? '')?.[1];
}
