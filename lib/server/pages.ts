import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import type createNext from 'next';
import { SetupError } from '@/lib/model/setup-error';

export type PageHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

function contentSecurityPolicy(nonce: string): string {
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'`,
    // The virtual lists and Radix set styles inline.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** Next.js, from its standalone build in `folder`, as a handler for our own server. */
export async function loadPages(folder: string): Promise<PageHandler> {
  const manifest = path.join(folder, '.next', 'required-server-files.json');
  if (!existsSync(manifest))
    throw new SetupError(
      `The pages are not built: there is no ${manifest}.`,
      'Run "npm run build", or pass --api-only.',
    );
  const { config } = JSON.parse(readFileSync(manifest, 'utf8')) as { config: object };
  // As the build's own server.js does it. With these set, Next loads no build tools.
  Object.assign(process.env, {
    NODE_ENV: 'production',
    __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(config),
  });
  const next = createRequire(path.join(folder, 'server.js'))('next') as typeof createNext;
  const app = next({ dev: false, dir: folder, quiet: true });
  await app.prepare();
  const handle = app.getRequestHandler();

  return (request, response) => {
    const nonce = randomBytes(16).toString('base64');
    const policy = contentSecurityPolicy(nonce);
    // Next takes the nonce for its scripts from the request.
    Object.assign(request.headers, { 'content-security-policy': policy, 'x-nonce': nonce });
    response.setHeader('Content-Security-Policy', policy);
    return handle(request, response);
  };
}
