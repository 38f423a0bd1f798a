import type { IncomingMessage } from 'node:http';
import { Problem } from '@/lib/model/problem';
import { isLoopback } from './settings';

function parse(address: string): URL | undefined {
  return URL.canParse(address) ? new URL(address) : undefined;
}

/** Any web page can send requests to localhost, or point a name of its own at it. */
export function checkHostAndOrigin({ headers: { host = '', origin } }: IncomingMessage): void {
  const own = /^[\w.:[\]-]+$/.test(host) ? parse(`http://${host}`) : undefined;
  if (!own || !isLoopback(own.hostname)) {
    throw new Problem(
      'foreignOrigin',
      'Without sign-in, Sluice answers only to localhost. Open it as http://127.0.0.1 or http://localhost.',
    );
  }
  if (origin !== undefined && parse(origin)?.host !== own.host) {
    throw new Problem(
      'foreignOrigin',
      'Sluice takes no requests from pages of another origin. Use its own pages, or a script that sends no Origin header.',
    );
  }
}
