// Every address of the console. `paths` are for Next's `Link` and router, which add the URL prefix themselves.

import type { Query } from '@/lib/model/stream';
import { viewName } from './model/stream';

/** A queue, with its cluster wherever there may be several. */
export interface QueueRef {
  id: string;
  cluster?: string | undefined;
}

export function withPrefix(path: string): string {
  return `${process.env.NEXT_PUBLIC_BASE_PATH ?? ''}${path}`;
}

/** Colons are legal in a path, and queue ids read better with them. */
function segment(text: string): string {
  return encodeURIComponent(text).replaceAll('%3A', ':');
}

export function decodeSegment(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export interface WorkloadRef {
  uid: string;
  cluster?: string | undefined;
}

export const paths = {
  activity: (filter: Query = {}): string => viewName('/activity', filter),
  workloads: (filter: Query = {}): string => viewName('/workloads', filter),
  workload: ({ uid, cluster }: WorkloadRef, parameters: Query = {}): string =>
    viewName(`/workloads/${segment(uid)}`, { cluster, ...parameters }),
  clusters: (): string => '/clusters',
  quota: (filter: Query = {}): string => viewName('/quota', filter),
  usage: (filter: Query = {}): string => viewName('/usage', filter),
  preemptions: (filter: Query = {}): string => viewName('/preemptions', filter),
  capacity: (): string => '/capacity',
  signIn: (parameters: Query = {}): string => viewName('/sign-in', parameters),
  tenant: (namespace?: string): string => viewName('/tenant', { namespace }),
  schedule: (parameters: Query = {}): string => viewName('/schedule', parameters),
  queues: (filter: Query = {}): string => viewName('/', filter),
  queue: ({ id, cluster }: QueueRef, parameters: Query = {}): string =>
    viewName(`/queues/${segment(id)}`, { cluster, ...parameters }),
};

function api(path: string, parameters: Query = {}): string {
  return viewName(withPrefix(`/api/v1/${path}`), parameters);
}

export const apiPaths = {
  session: (): string => api('session'),
  signIn: (): string => api('sign-in'),
  signOut: (): string => api('sign-out'),
  oidcStart: (next: string): string => api('oidc/start', { next }),
  stream: (views: readonly string[]): string =>
    `${api('stream')}?${new URLSearchParams(views.map((view) => ['view', view]))}&compact=true`,
  queueEvents: ({ id, cluster }: QueueRef): string => api(`queues/${segment(id)}/events`, { cluster }),
  queueYaml: ({ id, cluster }: QueueRef): string => api(`queues/${segment(id)}/yaml`, { cluster }),
  quotaForm: ({ id, cluster }: QueueRef): string => api(`queues/${segment(id)}/quota`, { cluster }),
  quotaChoices: (): string => api('quota-choices'),
  quotaChanges: (cluster: string): string => api('quota-changes', { cluster }),
  undoQuota: (record: string, cluster: string): string =>
    api(`quota-changes/${segment(record)}/undo`, { cluster }),
  endTimedQuota: (cluster: string): string => api('timed-quota/end', { cluster }),
  newQueue: (cluster: string): string => api('queues', { cluster }),
  forecastScore: ({ id, cluster }: QueueRef): string =>
    api(`queues/${segment(id)}/forecast-score`, { cluster }),
  queueHistory: ({ id, cluster }: QueueRef, range: string): string =>
    api(`queues/${segment(id)}/history`, { cluster, range }),
  sparklines: (cluster: string, ids: string[]): string =>
    api('sparklines', { cluster, queues: ids.join(',') }),
  queueActions: ({ id, cluster }: QueueRef): string => api(`queues/${segment(id)}/actions`, { cluster }),
  action: (name: string, cluster: string): string => api(`actions/${segment(name)}`, { cluster }),
  actions: (filter: Query): string => api('actions', filter),
  activityCsv: (filter: Query): string => api('actions.csv', filter),
  workloads: (query: Query): string => api('workloads', query),
  jobs: (query: Query): string => api('jobs', query),
  fit: (cluster: string | undefined): string => api('fit', { cluster }),
  workloadsCsv: (query: Query): string => api('workloads.csv', query),
  workloadFacets: (cluster: string | undefined): string => api('workload-facets', { cluster }),
  workload: ({ uid, cluster }: WorkloadRef, part: string, query: Query = {}): string =>
    api(`workloads/${segment(uid)}${part}`, { cluster, ...query }),
  workloadActions: (cluster?: string): string => api('workload-actions', { cluster }),
  workloadRun: (id: string, part: string = ''): string => api(`workload-actions/${segment(id)}${part}`),
  moveStop: ({ name, cluster }: { name: string; cluster: string }): string =>
    api(`stops/${segment(name)}/times`, { cluster }),
  endStop: ({ name, cluster }: { name: string; cluster: string }): string =>
    api(`stops/${segment(name)}/end`, { cluster }),
  schedules: (cluster: string): string => api('schedules', { cluster }),
  schedule: ({ name, cluster }: { name: string; cluster: string }, part: string = ''): string =>
    api(`schedules/${segment(name)}${part}`, { cluster }),
  windowsIcs: (query: Query = {}): string => api('windows.ics', query),
  ledger: (): string => api('ledger'),
  usage: (query: Query): string => api('usage', query),
  usageJobsCsv: (query: Query): string => api('usage/jobs.csv', query),
  usageCsv: (query: Query): string => api('usage.csv', query),
  usageJobs: (query: Query): string => api('usage/jobs', query),
  preemptions: (query: Query): string => api('preemptions', query),
  budgets: (): string => api('budgets'),
  batches: (): string => api('batches'),
  undo: (batch: string): string => api(`batches/${segment(batch)}/undo`),
};
