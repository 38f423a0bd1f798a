import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Viewer } from '@/lib/auth/viewer';
import { parseInput, parseQuery } from '@/lib/model/input';
import { Problem } from '@/lib/model/problem';
import { readJson, send } from './http';
import type { Route } from './route';
import { ROUTES } from './routes';
import type { Runtime } from './runtime';

const TABLE = ROUTES.map((route) => ({
  route,
  pattern: new RegExp(`^${route.path.replaceAll('.', '\\.').replace(/\{\w+\}/, '([^/]+)')}/?$`),
}));

export function isApiPath(path: string): boolean {
  return path.startsWith('/api/') || TABLE.some(({ pattern }) => pattern.test(path));
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new Problem('badRequest', 'The path has a broken percent escape.');
  }
}

async function countAgainstUser(
  runtime: Runtime,
  route: Route,
  viewer: Viewer,
  ended: AbortSignal,
): Promise<void> {
  const kind =
    route.answer === 'text/event-stream' ? 'stream' : route.method === 'GET' ? undefined : 'action';
  if (!kind) return;
  const names = runtime.gate ? runtime.clusters.map((cluster) => viewer.nameIn(cluster)) : [''];
  const user = await Promise.any(names).catch(() => '');
  if (!ended.aborted) ended.addEventListener('abort', runtime.userLimits.take(user, kind));
}

/** Finds the route, then who is asking, then checks the input. Throws a Problem for whatever fails. */
export async function dispatch(
  runtime: Runtime,
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const candidates = TABLE.filter(({ pattern }) => pattern.test(url.pathname));
  if (candidates.length === 0)
    throw new Problem('notFound', 'There is no such route. /api/v1/openapi.json lists them.');
  const method = request.method === 'HEAD' ? 'GET' : request.method;
  const match = candidates.find(({ route }) => route.method === method);
  if (!match) {
    const allowed = candidates.map(({ route }) => route.method).join(', ');
    response.setHeader('Allow', allowed);
    throw new Problem('methodNotAllowed', `This route takes ${allowed}.`);
  }

  const { route, pattern } = match;
  const gone = new AbortController();
  response.once('close', () => gone.abort());
  const viewer = route.open ? undefined : await runtime.authenticate(request, response);
  if (viewer) await countAgainstUser(runtime, route, viewer, gone.signal);
  const answer = await route.handle({
    runtime,
    request,
    response,
    url,
    viewer,
    signal: gone.signal,
    parameter: decode(pattern.exec(url.pathname)?.[1] ?? ''),
    query: route.query && parseQuery(route.query, url.searchParams),
    body: route.body && parseInput(route.body, await readJson(request)),
  });
  if (answer !== undefined)
    send(request, response, response.statusCode, 'application/json', JSON.stringify(answer));
}
