import { Failure } from '../failure';
import type { Backend } from './backend';

const ON_THIS_MACHINE = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?(\/|$)/i;

/** With no scheme, an address on this machine is plain HTTP and any other is HTTPS. */
function baseOf(server: string): string {
  const text = server.trim();
  const address = text.includes('://') ? text : `${ON_THIS_MACHINE.test(text) ? 'http' : 'https'}://${text}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new Failure('usage', '--server takes an address such as https://sluice.example.com.', [
      'It holds no credentials: give a token in SLUICE_TOKEN.',
    ]);
  }
  return url.origin + url.pathname.replace(/(\/api\/v1)?\/*$/, '');
}

/** Sends only the token that the user gave for this server, never the kubeconfig's credentials. */
export function connectToServer(server: string, token: string | undefined): Backend {
  const address = baseOf(server);
  const bearer = token?.trim().replace(/^Bearer\s+/i, '');
  if (bearer && !/^[!-~]+$/.test(bearer))
    throw new Failure('usage', 'The token has spaces or characters that no token has.');
  return {
    address,
    fetch: (path, { headers, ...request }) =>
      fetch(address + path, {
        ...request,
        headers: { ...headers, ...(bearer && { Authorization: `Bearer ${bearer}` }) },
        // A redirect would turn an action into a GET, or lead to a sign-in page.
        redirect: 'manual',
      }),
    close: async () => {},
  };
}
