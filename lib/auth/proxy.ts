import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { Problem } from '@/lib/model/problem';
import { type Person, personFrom } from './person';
import type { AuthSettings } from './settings';

const PROXY_SECRET_HEADER = 'x-sluice-proxy-secret';

/** oauth2-proxy sends its --basic-auth-password this way. */
function basicPassword({ headers }: IncomingMessage): string | undefined {
  const encoded = /^basic +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
  return encoded && Buffer.from(encoded, 'base64').toString();
}

function isSame(given: string, secret: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(secret));
}

function carriesSecret(request: IncomingMessage, secret: string): boolean {
  const basic = basicPassword(request);
  // From the end, because a user's name can hold a colon.
  return (
    isSame(String(request.headers[PROXY_SECRET_HEADER]), secret) ||
    (basic !== undefined && isSame(basic.slice(-secret.length - 1), `:${secret}`))
  );
}

/** Whom the proxy vouches for. Undefined when the request names nobody, or is not the proxy's. */
export function personFromProxy(request: IncomingMessage, settings: AuthSettings): Person | undefined {
  const { proxySecret, proxyUserHeader, proxyGroupsHeader } = settings;
  // Without a secret, the start-up checks have made sure that Sluice listens on loopback alone.
  if (proxySecret && !carriesSecret(request, proxySecret)) return undefined;
  // Node reads header bytes as latin1, and proxies send UTF-8.
  const values = (header: string): string[] =>
    (request.headersDistinct[header.toLowerCase()] ?? []).map((value) =>
      Buffer.from(value, 'latin1').toString(),
    );
  const [name, ...others] = values(proxyUserHeader);
  if (!name) return undefined;
  if (others.length > 0)
    throw new Problem(
      'forbidden',
      `${proxyUserHeader} came twice. The proxy must replace that header, not add to it.`,
    );
  const groups = values(proxyGroupsHeader).flatMap((list) => list.split(',').map((group) => group.trim()));
  return personFrom(name, groups, settings);
}
