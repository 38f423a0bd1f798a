import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type createNext from 'next';
import { messageOf } from '@/lib/kube/errors';
import { SetupError } from '@/lib/model/setup-error';
import { copyWithPrefix } from './page-templates.js';

export type PageHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const MANIFEST = path.join('.next', 'required-server-files.json');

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

function temporaryCopy(build: string, prefix: string): string {
  try {
    const folder = mkdtempSync(path.join(tmpdir(), 'sluice-pages-'));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    copyWithPrefix(build, folder, prefix);
    return folder;
  } catch (error) {
    throw new SetupError(
      `To serve under ${prefix}, Sluice copies its pages to ${tmpdir()}, and cannot: ${messageOf(error)}.`,
      'Make that folder writable, or name another in TMPDIR.',
    );
  }
}

/** Next.js, from its standalone build, as a handler for our own server. It takes requests without the prefix. */
export async function loadPages(build: string, prefix: string): Promise<PageHandler> {
  if (!existsSync(path.join(build, MANIFEST)))
    throw new SetupError(
      `The pages are not built: there is no ${path.join(build, MANIFEST)}.`,
      'Run "npm run build", or pass --api-only.',
    );
  const folder = prefix ? temporaryCopy(build, prefix) : build;
  const { config } = JSON.parse(readFileSync(path.join(folder, MANIFEST), 'utf8')) as { config: object };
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
    request.url = prefix + request.url;
    return handle(request, response);
  };
}
