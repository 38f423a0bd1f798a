import type { IncomingMessage } from 'node:http';
import type { AuthSettings } from '@/lib/auth/settings';
import { isLoopback } from '@/lib/auth/sign-in/loopback';
import { Problem } from '@/lib/model/common/problem';

// A kubelet calls these by pod IP, so they skip the host check. They reveal no names.
const PROBES = /^\/(healthz|readyz)\/?(\?|$)/;

function parse(address: string): URL | undefined {
  return URL.canParse(address) ? new URL(address) : undefined;
}

/** Guards against CSRF and DNS rebinding: any web page can make a visitor's browser send requests to Sluice. */
function checkHostAndOrigin(
  { url = '', headers: { host = '', origin } }: IncomingMessage,
  { auth, publicUrl, proxySecret }: Pick<AuthSettings, 'auth' | 'publicUrl' | 'proxySecret'>,
): void {
  if (PROBES.test(url)) return;
  const own = /^[\w.:[\]-]+$/.test(host) ? parse(`http://${host}`) : undefined;
  const site = publicUrl ? new URL(publicUrl) : undefined;
  const trustsWhoeverConnects = auth === 'local' || (auth === 'proxy' && !proxySecret);
  if (trustsWhoeverConnects && !(own && (isLoopback(own.hostname) || own.hostname === site?.hostname))) {
    throw new Problem(
      'foreignOrigin',
      auth === 'local'
        ? 'Without sign-in, Sluice answers only to localhost. Open it as http://127.0.0.1 or http://localhost.'
        : 'Behind a sidecar, Sluice answers only to localhost and to the host of --public-url.',
    );
  }
  if (origin !== undefined && origin !== site?.origin && !(own && parse(origin)?.host === own.host)) {
    throw new Problem(
      'foreignOrigin',
      'Sluice takes no requests from pages of another origin. Use its own pages, or a script that sends no Origin header. Behind a proxy, set --public-url.',
    );
  }
}

/** What has to be checked on the request as it arrived, for pages and API alike. Throws a Problem. */
export function checkRequest(request: IncomingMessage, settings: AuthSettings): void {
  checkHostAndOrigin(request, settings);
  const { url = '' } = request;
  if (!url.startsWith('/') || !URL.canParse(`http://sluice${url}`))
    throw new Problem('badRequest', 'The request has no valid path.');
  try {
    if (url.startsWith('/api/')) decodeURIComponent(url.split('?')[0] ?? '');
  } catch {
    throw new Problem('badRequest', 'The path has a broken percent escape.');
  }
  // A Web `Request` would join repeated user headers into one name.
  const { auth, proxyUserHeader } = settings;
  if (auth === 'proxy' && (request.headersDistinct[proxyUserHeader.toLowerCase()]?.length ?? 0) > 1)
    throw new Problem(
      'forbidden',
      `${proxyUserHeader} came twice. The proxy must replace that header, not add to it.`,
    );
}
