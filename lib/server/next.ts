import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type createNext from 'next';
import { messageOf } from '@/lib/kube/errors';
import { giveWayTo } from '@/lib/kube/slices';
import { SetupError } from '@/lib/model/common/setup-error';
import { copyWithPrefix } from './page-templates.js';

export interface NextApp {
  /** The build, or with `dev` the checkout. */
  folder: string;
  dev?: boolean;
}

export interface NextHandler {
  dev: boolean;
  /** Takes requests without the prefix. */
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
}

const FIRST_PAGE_MS = 1_000;
const MANIFEST = path.join('.next', 'required-server-files.json');

function contentSecurityPolicy(nonce: string, dev: boolean): string {
  return [
    "default-src 'self'",
    // In development, React uses eval to rebuild the server's stack traces.
    `script-src 'nonce-${nonce}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ''}`,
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

/** Starts Next.js as a custom server does: https://nextjs.org/docs/app/guides/custom-server */
export async function startNext({ folder, dev = false }: NextApp, prefix: string): Promise<NextHandler> {
  if (!dev && !existsSync(path.join(folder, MANIFEST)))
    throw new SetupError(
      `The pages are not built: there is no ${path.join(folder, MANIFEST)}.`,
      'Run "npm run build", or pass --api-only.',
    );
  if (dev && prefix)
    throw new SetupError('The development server takes no URL prefix.', 'Use "npm run demo" to try one.');
  const dir = prefix ? temporaryCopy(folder, prefix) : folder;
  Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production' });
  const next = createRequire(path.join(dir, 'package.json'))('next') as typeof createNext;
  const app = next({ dev, dir, quiet: !dev });
  await app.prepare();
  const handle = app.getRequestHandler();
  let hasServedPage = false;

  return {
    dev,
    handle(request, response) {
      const nonce = randomBytes(16).toString('base64');
      const policy = contentSecurityPolicy(nonce, dev);
      // Next takes the nonce for its scripts from the request.
      Object.assign(request.headers, { 'content-security-policy': policy, 'x-nonce': nonce });
      response.setHeader('Content-Security-Policy', policy);
      const isFirstPage = !hasServedPage && !request.url?.startsWith('/api/');
      hasServedPage ||= isFirstPage;
      request.url = prefix + request.url;
      const answered = handle(request, response);
      // It takes many turns of the event loop, each of which would otherwise wait for a part of a list.
      if (isFirstPage) giveWayTo(answered, FIRST_PAGE_MS);
      return answered;
    },
  };
}
