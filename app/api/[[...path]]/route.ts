import { publishedApi } from '@/lib/api/published';

export const dynamic = 'force-dynamic';

/**
 * Every route under /api; app/api/routes has them. In production the `sluice` command has already loaded them, and
 * the build drops the import, so that no code is in memory twice. In development Next compiles and reloads them.
 */
async function handle(request: Request): Promise<Response> {
  const { app, runtime } = publishedApi();
  const current = process.env.NODE_ENV === 'development' ? (await import('../app')).app : app;
  return current.fetch(request, { runtime });
}

// Also the methods that no route takes, so that they are refused with a problem document.
export {
  handle as DELETE,
  handle as GET,
  handle as HEAD,
  handle as OPTIONS,
  handle as PATCH,
  handle as POST,
  handle as PUT,
};
