import type { Hono } from 'hono';
import type { Bindings } from './route';
import type { Runtime } from './runtime';

interface PublishedApi {
  app: Hono<{ Bindings: Bindings }>;
  runtime: Runtime;
}

// Next loads its own copy of each module, so only a global lets its handlers share the process's watches.
const holder = globalThis as { sluiceApi?: PublishedApi };

export function publishApi(api: PublishedApi): void {
  holder.sluiceApi = api;
}

export function publishedApi(): PublishedApi {
  if (holder.sluiceApi) return holder.sluiceApi;
  throw new Error('Next.js was started without Sluice. Run "npm run dev" or "sluice serve" instead.');
}
