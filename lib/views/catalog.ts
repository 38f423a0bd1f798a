import { parseQuery } from '@/lib/model/common/input';
import { Problem } from '@/lib/model/common/problem';
import { listed } from '@/lib/model/common/words';
import type { ViewerContext } from '@/lib/viewer/context';
import { activityView } from './activity';
import { attentionView } from './attention';
import { failure, liveDocument, type LiveView, type Send } from './live/live-view';
import { touches } from './live/touches';
import { queuesView, queueView } from './queues/live';
import { quotaView } from './quota';
import { capacityView } from './quota/capacity';
import { timedQuotaView } from './quota/timed';
import { schedulesView, windowsView } from './schedules';
import { stopsView } from './stops';
import { tenantView } from './tenant';
import type { View } from './view';
import { workersView } from './workers';
import { jobStatesView } from './workloads/job-states';
import { workloadGroupsView, workloadsView, workloadView } from './workloads/views';

/** Every view, by the name that the stream and `useView` know it by. */
export const VIEWS = {
  queues: queuesView,
  attention: attentionView,
  workers: workersView,
  quota: quotaView,
  capacity: capacityView,
  'timed-quota': timedQuotaView,
  actions: activityView,
  tenant: tenantView,
  stops: stopsView,
  schedules: schedulesView,
  windows: windowsView,
  queue: queueView,
  workloads: workloadsView,
  workload: workloadView,
  'workload-groups': workloadGroupsView,
  'job-states': jobStatesView,
};
export type Views = typeof VIEWS;

export const VIEW_NAMES = Object.keys(VIEWS);

export interface ViewRequest {
  /** As the client wrote it. */
  name: string;
  cluster: string | null;
  /** Tells one failure of the view from another. */
  failure?: string;
  compact?: boolean;
  make(contexts: ViewerContext[], send: Send): LiveView;
}

function follow(view: View, contexts: ViewerContext[], query: unknown, send: Send): LiveView {
  const completed = (answer: object): object => {
    void view.fetchMissing?.(contexts, answer).then((found) => found && document.refresh());
    return answer;
  };
  const read = (): object | Promise<object> => {
    const answer = view.read(contexts, query);
    return answer instanceof Promise ? answer.then(completed) : completed(answer);
  };
  const document = liveDocument(
    read,
    (changes) => (view.dependsOn ? view.dependsOn(changes, query, contexts) : touches(changes)),
    send,
    { refreshMs: view.refreshMs },
  );
  return document;
}

/** A view that only says what is wrong with it. The stream's other views go on. */
export function failedView(name: string, error: unknown): ViewRequest {
  const message = failure(error);
  return {
    name,
    cluster: null,
    failure: JSON.stringify(message.data),
    make: () => ({ current: () => message, advance() {} }),
  };
}

function kindOf(name: string): string {
  return name.split('?', 1)[0] ?? '';
}

export function isView(name: string): boolean {
  return Object.hasOwn(VIEWS, kindOf(name));
}

export function noSuchView(name: string): Problem {
  return new Problem(
    'badRequest',
    `view: there is no "${kindOf(name).slice(0, 50)}". The views are ${listed(VIEW_NAMES, 20)}.`,
  );
}

/** Parameters often come from a page's URL, so a bad one fails only its own view. */
export function parseView(name: string, compact: boolean = false): ViewRequest {
  if (!isView(name)) return failedView(name, noSuchView(name));
  const kind = kindOf(name);
  const parameters = new URLSearchParams(name.slice(kind.length));
  const view: View = VIEWS[kind as keyof Views];
  try {
    const query = parseQuery(view.query, parameters);
    return {
      name,
      cluster: parameters.get('cluster'),
      compact: compact && view.follow !== undefined,
      make: (contexts, send) =>
        view.follow?.(contexts, query, send, compact) ?? follow(view, contexts, query, send),
    };
  } catch (error) {
    return failedView(name, error);
  }
}
