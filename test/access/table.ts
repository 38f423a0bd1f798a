// What each route answers to each kind of caller. Every route and every view of the stream needs a row here.

import { jobUidOf } from '@/lib/model/records';
import { viewName } from '@/lib/model/stream';
import { job } from '@/sandbox/kueue/objects';
import { volcanoQueue } from '@/sandbox/volcano/objects';
import { inHours, YEARLY, type Things } from './world';

/** `owner` is the tenant whose things are asked for, `other` the other tenant, `stranger` someone with no rights. */
export type Statuses = [
  operator: number,
  viewer: number,
  owner: number,
  other: number,
  stranger: number,
  nobody: number,
];

export type Request = [statuses: Statuses, url: string, body?: object];

const everyone = (status: number): Statuses => [status, status, status, status, status, status];
const SIGNED_IN: Statuses = [200, 200, 200, 200, 200, 401];
/** One tenant's thing. */
const OWN: Statuses = [200, 200, 200, 404, 404, 401];
const IN_OWN_NAMESPACE: Statuses = [200, 200, 200, 403, 403, 401];
/** What both tenants are shown. */
const SHARED: Statuses = [200, 200, 200, 200, 404, 401];
/** More of a shared queue than tenants are shown. */
const BEYOND_SHARED: Statuses = [200, 200, 403, 403, 404, 401];
const ACT_ON_OWN: Statuses = [200, 403, 403, 404, 404, 401];
const ACT_ON_SHARED: Statuses = [200, 403, 403, 403, 404, 401];
/** For those who may list work somewhere. */
const WITH_WORK: Statuses = [200, 200, 200, 200, 403, 401];
const OPERATOR_ONLY: Statuses = [200, 403, 403, 403, 403, 401];

const LISTS_SHARED: Statuses = [200, 200, 403, 403, 403, 401];

const QUEUES = '/api/v1/queues';
const STOPS = '/api/v1/stops';
const SCHEDULES = '/api/v1/schedules';
const FIT = '/api/v1/fit';
const RUNS = '/api/v1/workload-actions';

const LATER = { reason: 'Upgrade', start: inHours(72), dryRun: true };

function ofWork({ workload, volcanoJob }: Things, part: string): Request[] {
  return [workload, volcanoJob].map(({ uid }) => [OWN, `/api/v1/workloads/${uid}${part}`]);
}

function jobsOf({ workload, volcanoJob }: Things): string {
  return [workload, volcanoJob].map(jobUidOf).join();
}

/** A request must change nothing, so actions are dry runs. */
export const ROUTE_TABLE: Record<string, (things: Things) => Request[]> = {
  'GET /healthz': () => [[everyone(200), '/healthz']],
  'GET /readyz': () => [[everyone(200), '/readyz']],
  'GET /api/v1/openapi.json': () => [[everyone(200), '/api/v1/openapi.json']],
  'GET /api/v1/session': () => [[SIGNED_IN, '/api/v1/session']],
  'GET /api/v1/sign-in': () => [[everyone(200), '/api/v1/sign-in']],
  'POST /api/v1/sign-in': () => [[everyone(401), '/api/v1/sign-in', { token: 'wrong' }]],
  'POST /api/v1/sign-out': () => [[everyone(200), '/api/v1/sign-out', {}]],
  'GET /api/v1/oidc/start': () => [[everyone(404), '/api/v1/oidc/start']],
  'GET /api/v1/oidc/callback': () => [[everyone(404), '/api/v1/oidc/callback']],
  'GET /api/v1/tenant': ({ namespace }) => [
    [SIGNED_IN, '/api/v1/tenant'],
    [SIGNED_IN, `/api/v1/tenant?namespace=${namespace}`],
  ],
  'GET /api/v1/queues': () => [
    [SIGNED_IN, QUEUES],
    [SIGNED_IN, `${QUEUES}?labelSelector=!none`],
  ],
  'GET /api/v1/queues/{id}': ({ localQueue, volcanoQueue }) => [
    [OWN, `${QUEUES}/${localQueue}`],
    [OWN, `${QUEUES}/${volcanoQueue}`],
    [SHARED, `${QUEUES}/clusterqueue:shared`],
    [SHARED, `${QUEUES}/volcano:common`],
  ],
  'GET /api/v1/queues/{id}/events': ({ localQueue }) => [
    [OWN, `${QUEUES}/${localQueue}/events`],
    [BEYOND_SHARED, `${QUEUES}/volcano:common/events`],
  ],
  'GET /api/v1/queues/{id}/yaml': ({ localQueue }) => [
    [OWN, `${QUEUES}/${localQueue}/yaml`],
    [BEYOND_SHARED, `${QUEUES}/clusterqueue:shared/yaml`],
  ],
  'POST /api/v1/queues/{id}/actions': ({ localQueue, volcanoQueue }) => [
    [ACT_ON_OWN, `${QUEUES}/${localQueue}/actions`, { action: 'drain', dryRun: true }],
    [ACT_ON_OWN, `${QUEUES}/${volcanoQueue}/actions`, { action: 'drain', dryRun: true }],
    [ACT_ON_OWN, `${QUEUES}/${volcanoQueue}/actions`, { action: 'delete', ifBusy: 'cancel', dryRun: true }],
    [ACT_ON_OWN, `${QUEUES}/${localQueue}/actions`, { action: 'drain', ...LATER }],
    [ACT_ON_SHARED, `${QUEUES}/clusterqueue:shared/actions`, { action: 'close', dryRun: true }],
    [
      ACT_ON_SHARED,
      `${QUEUES}/clusterqueue:shared/actions`,
      { action: 'delete', ifBusy: 'cancel', dryRun: true },
    ],
    [[409, 403, 403, 403, 404, 401], `${QUEUES}/volcano:common/actions`, { action: 'delete', dryRun: true }],
  ],
  'POST /api/v1/batches': ({ localQueue }) => [
    [
      SIGNED_IN,
      '/api/v1/batches',
      { action: 'drain', queues: [localQueue, 'clusterqueue:shared', 'volcano:common'], dryRun: true },
    ],
  ],
  'POST /api/v1/batches/{batch}/undo': ({ batch }) => [
    [OWN, `/api/v1/batches/${batch}/undo`, { dryRun: true }],
  ],
  'GET /api/v1/job-states': (things) => [[SIGNED_IN, `/api/v1/job-states?job=${jobsOf(things)}`]],
  'GET /api/v1/actions/{name}': ({ action }) => [[OWN, `/api/v1/actions/${action}`]],
  'GET /api/v1/stops': () => [[SIGNED_IN, STOPS]],
  'POST /api/v1/stops': ({ namespace, localQueue, volcanoQueue }) => [
    [ACT_ON_OWN, STOPS, { action: 'drain', queues: [localQueue], ...LATER }],
    [ACT_ON_OWN, STOPS, { action: 'close', queues: [volcanoQueue], ...LATER }],
    [ACT_ON_SHARED, STOPS, { action: 'hold', queues: ['clusterqueue:shared'], ...LATER }],
    [
      OPERATOR_ONLY,
      STOPS,
      { action: 'drain', selector: { kinds: ['LocalQueue'], namespaces: [namespace] }, ...LATER },
    ],
  ],
  'GET /api/v1/stops/{name}': ({ stop }) => [[OWN, `${STOPS}/${stop}`]],
  'POST /api/v1/stops/{name}/times': ({ stop }) => [
    [ACT_ON_OWN, `${STOPS}/${stop}/times`, { until: inHours(2000), dryRun: true }],
  ],
  // There is no dry run of this. rights.ts tries it on a stop that stands.
  'POST /api/v1/stops/{name}/end': ({ endedStop }) => [[OWN, `${STOPS}/${endedStop}/end`, {}]],
  'GET /api/v1/schedules': () => [[SIGNED_IN, SCHEDULES]],
  'POST /api/v1/schedules': ({ namespace, localQueue }) => [
    [ACT_ON_OWN, SCHEDULES, { ...YEARLY, queues: [localQueue], dryRun: true }],
    [ACT_ON_SHARED, SCHEDULES, { ...YEARLY, queues: ['clusterqueue:shared'], dryRun: true }],
    [
      OPERATOR_ONLY,
      SCHEDULES,
      { ...YEARLY, selector: { kinds: ['LocalQueue'], namespaces: [namespace] }, dryRun: true },
    ],
  ],
  'GET /api/v1/schedules/{name}': ({ schedule }) => [[OWN, `${SCHEDULES}/${schedule}`]],
  'POST /api/v1/schedules/{name}': ({ schedule }) =>
    [{ suspend: true }, { duration: '2h' }].map((edit) => [
      ACT_ON_OWN,
      `${SCHEDULES}/${schedule}`,
      { ...edit, dryRun: true },
    ]),
  'POST /api/v1/schedules/{name}/delete': ({ schedule }) => [
    [ACT_ON_OWN, `${SCHEDULES}/${schedule}/delete`, { dryRun: true }],
  ],
  'GET /api/v1/windows': ({ schedule }) => [
    [SIGNED_IN, '/api/v1/windows?to=366d'],
    [OWN, `/api/v1/windows?schedule=${schedule}`],
  ],
  'GET /api/v1/windows.ics': () => [[SIGNED_IN, '/api/v1/windows.ics?to=366d']],
  'GET /api/v1/workloads': ({ namespace, localQueue }) => [
    [SIGNED_IN, '/api/v1/workloads'],
    [SIGNED_IN, '/api/v1/workloads?queue=clusterqueue:shared'],
    [SIGNED_IN, `/api/v1/workloads?queue=${localQueue}`],
    [SIGNED_IN, `/api/v1/workloads?namespace=${namespace}`],
    [SIGNED_IN, '/api/v1/workloads?q=waits'],
    [SIGNED_IN, '/api/v1/workloads?past=true'],
  ],
  'GET /api/v1/jobs': ({ namespace, workload, volcanoJob }) =>
    [
      `name=${workload.name}`,
      `name=pod/${volcanoJob.name}-worker-0`,
      `name=${namespace}/${volcanoJob.name}`,
      `q=w&namespace=${namespace}`,
      'q=a',
    ].map((query) => [SIGNED_IN, `/api/v1/jobs?${query}`]),
  'POST /api/v1/fit': ({ namespace, localQueue, volcanoQueue }) => [
    ...[localQueue, volcanoQueue].map((queue): Request => [
      OWN,
      FIT,
      { queue, namespace, requests: 'cpu=1' },
    ]),
    [IN_OWN_NAMESPACE, FIT, { namespace, requests: 'cpu=1000' }],
    [IN_OWN_NAMESPACE, FIT, { manifest: job(namespace, 'new', { queue: localQueue.split(':')[2] }) }],
  ],
  'GET /api/v1/doctor': ({ namespace }) => [[SIGNED_IN, `/api/v1/doctor?namespace=${namespace}`]],
  'GET /api/v1/actions': ({ namespace, batch }) => [
    [SIGNED_IN, '/api/v1/actions'],
    [SIGNED_IN, `/api/v1/actions?q=${namespace}`],
    [SIGNED_IN, `/api/v1/actions?batch=${batch}`],
  ],
  'GET /api/v1/actions.csv': () => [[SIGNED_IN, '/api/v1/actions.csv']],
  'GET /api/v1/workloads.csv': ({ namespace }) =>
    ['', `?namespace=${namespace}`].map((query) => [
      [200, 200, 200, 200, 403, 401],
      `/api/v1/workloads.csv${query}`,
    ]),
  'GET /api/v1/workload-groups': () =>
    ['namespace', 'queue', 'why', 'label:kueue.x-k8s.io/queue-name'].map((by) => [
      SIGNED_IN,
      `/api/v1/workload-groups?by=${by}`,
    ]),
  'GET /api/v1/workload-facets': () => [[SIGNED_IN, '/api/v1/workload-facets']],
  'GET /api/v1/workloads/{uid}': (things) => ofWork(things, ''),
  'GET /api/v1/workloads/{uid}/events': (things) => ofWork(things, '/events'),
  'GET /api/v1/workloads/{uid}/yaml': (things) => ofWork(things, '/yaml'),
  'GET /api/v1/workloads/{uid}/log': ({ volcanoJob }) => [
    // The sandbox has no kubelet. The API server refuses the container once it has allowed the caller.
    [
      [422, 403, 422, 404, 404, 401],
      `/api/v1/workloads/${volcanoJob.uid}/log?pod=${volcanoJob.name}-worker-0&container=none`,
    ],
  ],
  'POST /api/v1/workload-actions': ({ workload, volcanoJob }) => [
    ...[workload, volcanoJob].flatMap(({ uid }) =>
      ['suspend', 'cancel'].map((action): Request => [
        ACT_ON_OWN,
        RUNS,
        { action, workloads: [uid], dryRun: true },
      ]),
    ),
    [OPERATOR_ONLY, RUNS, { action: 'cancel', filter: {}, dryRun: true }],
  ],
  'GET /api/v1/workload-actions': () => [[SIGNED_IN, RUNS]],
  'GET /api/v1/workload-actions/{id}': ({ run }) => [[[200, 200, 404, 404, 404, 401], `${RUNS}/${run}`]],
  'POST /api/v1/workload-actions/{id}/stop': ({ run }) => [
    [[200, 403, 404, 404, 404, 401], `${RUNS}/${run}/stop`, {}],
  ],
  'GET /api/v1/quota': ({ namespace }) => [
    [SIGNED_IN, '/api/v1/quota'],
    [SIGNED_IN, `/api/v1/quota?q=${namespace.replace('-ns', '-cq')}`],
  ],
  'POST /api/v1/quota-changes': ({ volcanoQueue }) =>
    ['clusterqueue:shared', volcanoQueue].map((queue) => [
      OPERATOR_ONLY,
      '/api/v1/quota-changes',
      { changes: [{ queue, weight: 7 }], dryRun: true },
    ]),
  'POST /api/v1/quota-changes/{name}/undo': ({ action }) => [
    [[404, 404, 404, 404, 404, 401], `/api/v1/quota-changes/${action}/undo`, { dryRun: true }],
  ],
  'POST /api/v1/timed-quota/end': () => [
    [
      [404, 404, 403, 403, 403, 401],
      '/api/v1/timed-quota/end',
      { queue: 'clusterqueue:shared', endsAt: inHours(1) },
    ],
  ],
  // It takes sluice-quota-editor, which test/quota.test.ts tries.
  'POST /api/v1/queues': () => [
    [[403, 403, 403, 403, 403, 401], QUEUES, { name: 'new', copyOf: 'volcano:common', dryRun: true }],
  ],
  'POST /api/v1/quota-diff': () => [
    [LISTS_SHARED, '/api/v1/quota-diff', { manifest: JSON.stringify(volcanoQueue('common', { weight: 7 })) }],
  ],
  'GET /api/v1/queues/{id}/quota': () => [[LISTS_SHARED, `${QUEUES}/clusterqueue:shared/quota`]],
  'GET /api/v1/quota-choices': () => [[SIGNED_IN, '/api/v1/quota-choices']],
  'GET /api/v1/timed-quota': () => [[SIGNED_IN, '/api/v1/timed-quota']],
  'GET /api/v1/capacity': () => [[SIGNED_IN, '/api/v1/capacity']],
  'GET /api/v1/budgets': () => [[SIGNED_IN, '/api/v1/budgets']],
  'GET /api/v1/ledger': () => [[SIGNED_IN, '/api/v1/ledger']],
  'GET /api/v1/usage': () =>
    ['queue', 'namespace', 'user', 'flavor'].map((by) => [WITH_WORK, `/api/v1/usage?by=${by}`]),
  'GET /api/v1/usage.csv': () => [[WITH_WORK, '/api/v1/usage.csv?by=namespace']],
  'GET /api/v1/usage/jobs': () => [[WITH_WORK, '/api/v1/usage/jobs']],
  'GET /api/v1/usage/jobs.csv': () => [[WITH_WORK, '/api/v1/usage/jobs.csv']],
  'GET /api/v1/preemptions': () => [[WITH_WORK, '/api/v1/preemptions']],
  'GET /api/v1/workers': () => [[SIGNED_IN, '/api/v1/workers']],
  'GET /api/v1/attention': () => [[SIGNED_IN, '/api/v1/attention']],
  'GET /api/v1/queues/{id}/history': ({ localQueue }) => [
    [OWN, `${QUEUES}/${localQueue}/history`],
    [SHARED, `${QUEUES}/clusterqueue:shared/history`],
    [SHARED, `${QUEUES}/clusterqueue:shared/history?range=30d`],
  ],
  'GET /api/v1/queues/{id}/forecast-score': ({ localQueue }) => [
    [OWN, `${QUEUES}/${localQueue}/forecast-score`],
    [SHARED, `${QUEUES}/clusterqueue:shared/forecast-score`],
  ],
  'GET /api/v1/sparklines': ({ localQueue }) => [[SIGNED_IN, `/api/v1/sparklines?queues=${localQueue}`]],
  'GET /metrics': () => [[[403, 403, 403, 403, 403, 401], '/metrics']],
  'GET /api/v1/stream': (things) =>
    Object.entries(VIEW_TABLE).flatMap(([view, variants]) =>
      variants(things).map((parameters): Request => [
        SIGNED_IN,
        viewName('/api/v1/stream', { view: viewName(view, parameters) }),
      ]),
    ),
};

/** The parameters to open each view with. */
export const VIEW_TABLE: Record<string, (things: Things) => Record<string, string>[]> = {
  queues: () => [{}],
  attention: () => [{}],
  quota: () => [{}],
  capacity: () => [{}],
  'timed-quota': () => [{}],
  workers: () => [{}],
  actions: () => [{}],
  stops: () => [{}],
  schedules: () => [{}],
  windows: () => [{ to: '366d' }],
  workload: ({ workload, volcanoJob }) => [{ uid: workload.uid }, { uid: volcanoJob.uid }],
  'job-states': (things) => [{ job: jobsOf(things) }],
  'workload-groups': () => [{ by: 'namespace' }],
  queue: ({ localQueue }) => [{ id: localQueue }, { id: 'clusterqueue:shared' }],
  tenant: ({ namespace }) => [{}, { namespace }] as Record<string, string>[],
  workloads: () => [{}, { queue: 'volcano:common' }] as Record<string, string>[],
};
