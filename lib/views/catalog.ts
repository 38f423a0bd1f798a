import { z } from 'zod';
import { parseSelector } from '@/lib/kube/label-selector';
import { activityQuerySchema } from '@/lib/model/activity';
import { parseInput, parseQuery } from '@/lib/model/input';
import { Problem } from '@/lib/model/problem';
import { queueQuerySchema } from '@/lib/model/queue';
import { quotaQuerySchema } from '@/lib/model/quota-tree';
import { tenantQuerySchema } from '@/lib/model/tenant';
import { listed } from '@/lib/model/words';
import { listActivity } from './activity';
import { listAttention } from './attention';
import { type Lens, locate, onlyLens } from './lens';
import { liveDocument, liveQueues, type LiveView, type Send, touches } from './live-view';
import { describeQueueInDetail } from './queues';
import { listQuota } from './quota';
import { listWorkers } from './workers';
import { liveTenant } from './tenant';
import { WORKLOAD_VIEWS } from './workload-views';
import { listStops } from './stops';

export type ViewMaker = (lenses: Lens[], send: Send) => LiveView;

/** Each checks its parameters at once, so that a bad one is refused before the stream opens. */
const VIEWS: Record<string, (parameters: URLSearchParams) => ViewMaker> = {
  queues(parameters) {
    const { labelSelector } = parseQuery(queueQuerySchema, parameters);
    const selector = labelSelector ? parseSelector(labelSelector) : [];
    return (lenses, send) => liveQueues(lenses, selector, send);
  },
  attention: () => (lenses, send) => liveDocument(() => listAttention(lenses), touches, send),
  workers: () => (lenses, send) => liveDocument(() => listWorkers(lenses), touches, send),
  quota(parameters) {
    const query = parseQuery(quotaQuerySchema, parameters);
    return (lenses, send) => liveDocument(() => listQuota(lenses, query), touches, send);
  },
  actions(parameters) {
    const query = parseQuery(activityQuerySchema, parameters);
    return (lenses, send) =>
      liveDocument(
        () => listActivity(lenses, query),
        ({ actions, sources }) =>
          actions.length > 0 || [...sources.values()].some(({ everything }) => everything),
        send,
      );
  },
  tenant(parameters) {
    const query = parseQuery(tenantQuerySchema, parameters);
    return (lenses, send) => liveTenant(lenses, query, send);
  },
  stops: () => (lenses, send) =>
    liveDocument(
      () => listStops(lenses),
      ({ stops }) => stops,
      send,
    ),
  queue(parameters) {
    const { id } = parseInput(z.object({ id: z.string() }), Object.fromEntries(parameters));
    return (lenses, send) =>
      liveDocument(
        () => ({ queue: describeQueueInDetail(locate(onlyLens(lenses), id)) }),
        (changes) => touches(changes, id),
        send,
      );
  },
  ...WORKLOAD_VIEWS,
};

export const VIEW_NAMES = Object.keys(VIEWS);

export interface ViewRequest {
  /** As the client wrote it. */
  name: string;
  cluster: string | null;
  make: ViewMaker;
}

export function parseView(name: string): ViewRequest {
  const [kind = '', ...query] = name.split('?');
  const parameters = new URLSearchParams(query.join('?'));
  const view = Object.hasOwn(VIEWS, kind) ? VIEWS[kind] : undefined;
  if (!view)
    throw new Problem(
      'badRequest',
      `view: there is no "${kind.slice(0, 50)}". The views are ${listed(VIEW_NAMES, 20)}.`,
    );
  return { name, cluster: parameters.get('cluster'), make: view(parameters) };
}
