import type { IncomingMessage, ServerResponse } from 'node:http';
import { z } from 'zod';
import type { Viewer } from '@/lib/auth/viewer';
import type { Cluster } from '@/lib/cluster/cluster';
import { Problem } from '@/lib/model/problem';
import { type Lens, lensesOn, selectClusters } from '@/lib/views/lens';
import type { Runtime } from './runtime';

export interface Call<Query = unknown, Body = unknown> {
  runtime: Runtime;
  request: IncomingMessage;
  response: ServerResponse;
  url: URL;
  /** The value of the one `{parameter}` in the route's path. */
  parameter: string;
  query: Query;
  body: Body;
  /** Aborts when the caller has gone. */
  signal: AbortSignal;
}

export interface ViewerCall<Query = unknown, Body = unknown> extends Call<Query, Body> {
  viewer: Viewer;
}

interface Description<Query, Body, Answer> {
  method: 'GET' | 'POST' | 'DELETE';
  path: string;
  summary: string;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** The schema of its JSON, or the media type of a route that writes its own response. */
  answer: z.ZodType<Answer> | string;
  /** It may answer 202 as well as 200. */
  mayAccept?: boolean;
  /** It answers 303, and never 200. */
  redirects?: boolean;
  /** By media type, the schema of each line or event of a streamed answer. */
  streams?: Record<string, z.ZodType>;
}

/** A handler that has written the response itself gives undefined. It may set `response.statusCode`. */
type Handler<TheCall, Answer> = (call: TheCall) => Answer | undefined | Promise<Answer | undefined>;

export interface Route extends Description<unknown, unknown, unknown> {
  /** Anyone may call it. */
  open: boolean;
  handle: Handler<Call & { viewer: Viewer | undefined }, unknown>;
}

export function route<Query, Body, Answer>(
  definition: Description<Query, Body, Answer> & {
    handle: Handler<ViewerCall<Query, Body>, NoInfer<Answer>>;
  },
): Route {
  return { ...definition, open: false } as Route;
}

export function openRoute<Query, Body, Answer>(
  definition: Description<Query, Body, Answer> & { handle: Handler<Call<Query, Body>, NoInfer<Answer>> },
): Route {
  return { ...definition, open: true } as Route;
}

export const clusterQuerySchema = z.object({
  cluster: z.string().optional().describe('Needed where Sluice shows several'),
});

/** The clusters that the call asks about, as its viewer sees them. */
export function lensesFor(
  { runtime, viewer, url }: Pick<ViewerCall, 'runtime' | 'viewer' | 'url'>,
  cluster: string | null = url.searchParams.get('cluster'),
): Promise<Lens[]> {
  return lensesOn(selectClusters(runtime.clusters, cluster), viewer, runtime.readOnly);
}

/** The clusters in which the viewer may `get` a non-resource URL. Throws when there is none. */
export async function clustersGranting(
  { runtime, viewer }: Pick<ViewerCall, 'runtime' | 'viewer'>,
  path: string,
): Promise<Cluster[]> {
  const answers = await Promise.all(runtime.clusters.map((cluster) => viewer.mayGet(cluster, path)));
  const granting = runtime.clusters.filter((_, index) => answers[index]);
  if (granting.length > 0) return granting;
  throw new Problem('forbidden', `You lack get on the non-resource URL ${path}.`);
}

/** Which of our own clients sent it, for the record. */
export function viaOf({ request }: Call): string {
  const client = request.headers['x-sluice-client'];
  return client === 'ui' || client === 'cli' ? client : 'api';
}
