import { parseQuery } from '@/lib/model/common/input';
import { Problem } from '@/lib/model/common/problem';
import { listed } from '@/lib/model/common/words';
import type { ViewerContext } from '@/lib/viewer/context';
import { activityView } from './activity';
import { attentionView } from './attention';
import { failure, liveDocument, type LiveView, type Send, touches } from './live/live-view';
import { queuesView, queueView } from './queues/live';
import { quotaView } from './quota';
import { stopsView } from './stops';
import { tenantView } from './tenant';
import type { View } from './view';
import { workersView } from './workers';
import { workloadGroupsView, workloadsView, workloadView } from './workloads/views';

/** Every view, by the name that the stream and `useView` know it by. */
export const VIEWS = {
  queues: queuesView,
  attention: attentionView,
  workers: workersView,
  quota: quotaView,
  actions: activityView,
  tenant: tenantView,
  stops: stopsView,
  queue: queueView,
  workloads: workloadsView,
  workload: workloadView,
  'workload-groups': workloadGroupsView,
};
export type Views = typeof VIEWS;

export const VIEW_NAMES = Object.keys(VIEWS);

export interface ViewRequest {
  /** As the client wrote it. */
  name: string;
  cluster: string | null;
  make(contexts: ViewerContext[], send: Send): LiveView;
}

function follow(view: View, contexts: ViewerContext[], query: unknown, send: Send): LiveView {
  if (view.follow) return view.follow(contexts, query, send);
  const read = (): object => {
    const answer = view.read(contexts, query);
    void view.fetchMissing?.(contexts, answer);
    return answer;
  };
  return liveDocument(
    read,
    (changes) => (view.dependsOn ? view.dependsOn(changes, query) : touches(changes)),
    send,
    view.refreshMs,
  );
}

/** Checks the parameters at once, so that a bad one is refused before the stream opens. */
export function parseView(name: string): ViewRequest {
  const [kind = '', ...rest] = name.split('?');
  const parameters = new URLSearchParams(rest.join('?'));
  if (!Object.hasOwn(VIEWS, kind))
    throw new Problem(
      'badRequest',
      `view: there is no "${kind.slice(0, 50)}". The views are ${listed(VIEW_NAMES, 20)}.`,
    );
  const view: View = VIEWS[kind as keyof Views];
  const cluster = parameters.get('cluster');
  try {
    const query = parseQuery(view.query, parameters);
    return { name, cluster, make: (contexts, send) => follow(view, contexts, query, send) };
  } catch (error) {
    if (!view.failsAlone) throw error;
    return { name, cluster, make: () => ({ current: () => failure(error), advance() {} }) };
  }
}
