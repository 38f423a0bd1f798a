import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { app } from '@/app/api/app';
import { PROBLEM_TYPE, reportFailure } from '@/lib/api/responses';
import type { Runtime } from '@/lib/api/runtime';
import type { AuthSettings } from '@/lib/auth/settings';
import { withoutPrefix } from '@/lib/model/common/url-prefix';
import { checkRequest } from './guard';
import type { NextHandler } from './next';
import { sendToSignIn } from './sign-in-redirect';

const SECURITY_HEADERS = new Map([
  ['X-Content-Type-Options', 'nosniff'],
  ['X-Frame-Options', 'DENY'],
  ['Referrer-Policy', 'same-origin'],
]);

// Probes and metrics lie outside /api. lib/api/event-stream.ts says why the stream does not pass through Next.
const WITHOUT_NEXT = /^\/(healthz|readyz|metrics|api\/v1\/stream)\/?(\?|$)/;

/** Checks each request, then hands it to Next. Without Next, as with --api-only, it calls app/api itself. */
export function createListener(
  runtime: Runtime,
  auth: AuthSettings,
  next: NextHandler | undefined,
): RequestListener {
  const api = getRequestListener(
    (request, { outgoing }) => app.fetch(request, { runtime, outgoing: outgoing as ServerResponse }),
    // Next shares the globals, and lib/api/body.ts reads a refused body to its end.
    { hostname: 'localhost', overrideGlobalObjects: false, autoCleanupIncoming: false },
  );

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeaders(SECURITY_HEADERS);
    const url = (request.url = withoutPrefix(request.url ?? '', runtime.prefix));
    checkRequest(request, auth);
    // In development the stream too comes from Next's copy of the code, so that a changed view is reloaded.
    const direct = !next || (WITHOUT_NEXT.test(url) && !(next.dev && url.startsWith('/api/')));
    if (direct) await api(request, response);
    else if (url.startsWith('/api/') || !(await sendToSignIn(runtime, request, response)))
      await next.handle(request, response);
  }

  return (request, response) =>
    void answer(request, response).catch((error: unknown) => {
      const problem = reportFailure(runtime, error, request);
      if (response.headersSent) return void response.destroy();
      response.writeHead(problem.status, { 'Content-Type': PROBLEM_TYPE, 'Cache-Control': 'no-store' });
      response.end(JSON.stringify(problem));
    });
}
