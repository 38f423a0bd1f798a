import type { ServerResponse } from 'node:http';
import type { z } from 'zod';
import type { Exchange } from '@/lib/auth/sign-in/sealed-cookie';
import type { Viewer } from '@/lib/auth/viewer';
import type { Cluster } from '@/lib/cluster/cluster';
import { Problem } from '@/lib/model/common/problem';
import { contextsOn, selectClusters, type ViewerContext } from '@/lib/viewer/context';
import type { LedgerContext } from '@/lib/views/ledger/scope';
import type { Runtime } from './runtime';

/** What app/api receives along with each request. */
export interface Bindings {
  runtime: Runtime;
  /** Node's response, where the request did not pass through Next or come from the command's own process. */
  outgoing?: ServerResponse | undefined;
}

export interface Call<Query = unknown, Body = unknown> extends Bindings, Exchange {
  url: URL;
  /** The value of the one `{parameter}` in the route's path. */
  parameter: string;
  query: Query;
  body: Body;
  /** Aborts when the caller has gone, or has been answered. */
  signal: AbortSignal;
  /** For a handler that goes on writing after it has returned: the call lasts until `work` settles. */
  waitUntil(work: Promise<void>): void;
}

export interface ViewerCall<Query = unknown, Body = unknown> extends Call<Query, Body> {
  viewer: Viewer;
}

interface Description<Query, Body, Answer> {
  method: 'GET' | 'POST' | 'DELETE';
  path: string;
  summary: string;
  /** The schema also receives the path's `{parameter}`, under that name. */
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** The schema of its JSON, or the media type of a route that gives its own `Response`. */
  answer: z.ZodType<Answer> | string;
  /** It may answer 202 as well as 200. */
  mayAccept?: boolean;
  /** It answers 303, and never 200. */
  redirects?: boolean;
  /** By media type, the schema of each line or event of a streamed answer. */
  streams?: Record<string, z.ZodType>;
}

type Handler<TheCall, Answer> = (call: TheCall) => Answer | Response | Promise<Answer | Response>;

export interface Route extends Description<unknown, unknown, unknown> {
  /** It needs no authentication. */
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

/** The clusters that the call asks about, as its viewer sees them. */
export function contextsFor(
  { runtime, viewer, url }: Pick<ViewerCall, 'runtime' | 'viewer' | 'url'>,
  cluster: string | null = url.searchParams.get('cluster'),
): Promise<ViewerContext[]> {
  return contextsOn(selectClusters(runtime.clusters, cluster), viewer, runtime.readOnly);
}

export async function ledgerFor(
  call: Pick<ViewerCall, 'runtime' | 'viewer' | 'url'>,
): Promise<LedgerContext> {
  return { ledger: call.runtime.ledger, contexts: await contextsFor(call) };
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

/** Which client sent the request, for the action's record. */
export function viaOf({ request }: Call): string {
  const client = request.headers.get('x-sluice-client');
  return client === 'ui' || client === 'cli' ? client : 'api';
}
