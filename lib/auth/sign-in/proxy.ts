import { createHash, timingSafeEqual } from 'node:crypto';
import type { AuthSettings } from '../settings';
import { type Person, personFrom } from './person';

const PROXY_SECRET_HEADER = 'x-sluice-proxy-secret';

/** oauth2-proxy sends its --basic-auth-password this way. */
function basicPassword({ headers }: Request): string | undefined {
  const encoded = /^basic +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1];
  return encoded && Buffer.from(encoded, 'base64').toString();
}

function isSame(given: string, secret: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(secret));
}

function carriesSecret(request: Request, secret: string): boolean {
  const basic = basicPassword(request);
  // Compares the end of the value, because a user name can contain a colon.
  return (
    isSame(request.headers.get(PROXY_SECRET_HEADER) ?? '', secret) ||
    (basic !== undefined && isSame(basic.slice(-secret.length - 1), `:${secret}`))
  );
}

/** The user that the proxy names. Undefined if it names nobody, or the request is not from the proxy. */
export function personFromProxy(request: Request, settings: AuthSettings): Person | undefined {
  const { proxySecret, proxyUserHeader, proxyGroupsHeader } = settings;
  // Without a secret, the start-up checks have made sure that Sluice listens on loopback alone.
  if (proxySecret && !carriesSecret(request, proxySecret)) return undefined;
  // Node reads header bytes as latin1, and proxies send UTF-8.
  const value = (header: string): string =>
    Buffer.from(request.headers.get(header) ?? '', 'latin1').toString();
  // `Headers` joins repeats with commas. lib/server/guard.ts has refused a request that names two users.
  const name = value(proxyUserHeader);
  if (!name) return undefined;
  const groups = request.headers.has(proxyGroupsHeader)
    ? value(proxyGroupsHeader)
        .split(',')
        .map((group) => group.trim())
    : [];
  return personFrom(name, groups, settings);
}
