import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Runtime } from '@/lib/api/runtime';
import { ownLink } from '@/lib/model/common/own-link';
import { paths } from '@/lib/paths';

/** Redirects a visitor with no session to the sign-in page. Resolves to whether it did. */
export async function sendToSignIn(
  { authenticator, prefix }: Runtime,
  { url, headers: { accept, authorization = '', cookie = '' } }: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  const address = new URL(`http://sluice${url}`);
  const { pathname, search } = address;
  const wantsPage = accept?.includes('text/html') && !pathname.startsWith(paths.signIn());
  if (
    !wantsPage ||
    !(await authenticator?.isSignedOut(new Request(address, { headers: { authorization, cookie } })))
  )
    return false;
  const next = ownLink(pathname + search);
  const signIn = paths.signIn({ next: next === '/' ? undefined : next });
  response.writeHead(303, { Location: prefix + signIn, 'Cache-Control': 'no-store' }).end();
  return true;
}
