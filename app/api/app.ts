import { type Context, Hono } from 'hono';
import { compress } from 'hono/compress';
import { readJson } from '@/lib/api/body';
import { jsonResponse, problemResponse } from '@/lib/api/responses';
import type { Bindings, Route } from '@/lib/api/route';
import type { Runtime } from '@/lib/api/runtime';
import type { Viewer } from '@/lib/auth/viewer';
import { parseInput, parseQuery } from '@/lib/model/common/input';
import { Problem } from '@/lib/model/common/problem';
import { ROUTES } from './routes';

type Env = { Bindings: Bindings };

const COMPRESS_FROM_BYTES = 4096;

async function countAgainstUser(
  runtime: Runtime,
  route: Route,
  viewer: Viewer,
  ended: AbortSignal,
): Promise<void> {
  const kind =
    route.answer === 'text/event-stream' ? 'stream' : route.method === 'GET' ? undefined : 'action';
  if (!kind) return;
  const names = runtime.authenticator ? runtime.clusters.map((cluster) => viewer.nameIn(cluster)) : [''];
  const user = await Promise.any(names).catch(() => '');
  if (!ended.aborted) ended.addEventListener('abort', runtime.userLimits.take(user, kind));
}

/** Finds out who is asking, checks the input, and runs the route's handler. */
async function answer(route: Route, context: Context<Env>): Promise<Response> {
  const { runtime, outgoing } = context.env;
  const request = context.req.raw;
  const url = new URL(request.url);
  const exchange = { request, responseHeaders: new Headers() };
  const inPath = context.req.param();
  const ended = new AbortController();
  const end = (): void => ended.abort();
  if (request.signal.aborted) end();
  request.signal.addEventListener('abort', end);
  let writing: Promise<void> | undefined;
  try {
    const viewer = route.open ? undefined : await runtime.authenticate(exchange);
    if (viewer) await countAgainstUser(runtime, route, viewer, ended.signal);
    const result = await route.handle({
      ...exchange,
      runtime,
      outgoing,
      url,
      viewer,
      signal: ended.signal,
      waitUntil: (work) => void (writing = work),
      parameter: Object.values(inPath)[0] ?? '',
      query: route.query && parseQuery(route.query, url.searchParams, inPath),
      body: route.body && parseInput(route.body, await readJson(request)),
    });
    return withHeaders(result instanceof Response ? result : jsonResponse(result), exchange.responseHeaders);
  } catch (error) {
    return withHeaders(problemResponse(runtime, error, request), exchange.responseHeaders);
  } finally {
    if (writing) writing.then(end, end);
    else end();
  }
}

function withHeaders(response: Response, headers: Headers): Response {
  for (const [name, value] of headers) response.headers.append(name, value);
  return response;
}

/** The API, on Web `Request` and `Response`. Next.js, `--api-only` and the command line all call it. */
export const app = new Hono<Env>({ strict: false });

// Next compresses by itself, and the command line has no need to.
const gzip = compress({ encoding: 'gzip', threshold: COMPRESS_FROM_BYTES });
app.use((context, next) => (context.env.outgoing ? gzip(context, next) : next()));

const patternOf = (path: string): string => path.replace(/\{(\w+)\}/, ':$1');

for (const route of ROUTES) app.on(route.method, patternOf(route.path), (context) => answer(route, context));

for (const path of new Set(ROUTES.map((route) => route.path))) {
  const allowed = ROUTES.flatMap((route) => (route.path === path ? route.method : [])).join(', ');
  app.all(patternOf(path), ({ env, req }) => {
    const problem = new Problem('methodNotAllowed', `This route takes ${allowed}.`);
    return withHeaders(problemResponse(env.runtime, problem, req.raw), new Headers({ Allow: allowed }));
  });
}

app.notFound(({ env, req }) => {
  const problem = new Problem('notFound', 'There is no such route. /api/v1/openapi.json lists them.');
  return problemResponse(env.runtime, problem, req.raw);
});
