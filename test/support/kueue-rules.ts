// Kueue's pure rules, over objects that are handed to its feeds directly.

import type { KubeObject } from '@/lib/kube/types';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import { kueue } from '@/lib/schedulers/kueue';
import { closePolicyObjects } from '@/lib/schedulers/kueue/plan/close-policy-objects';
import type { KueueQueue, KueueWork } from '@/lib/schedulers/kueue/types';
import type { Intent } from '@/lib/schedulers/plan';
import type { PodReport, SchedulerState } from '@/lib/schedulers/scheduler';
import { Store } from '@/lib/store/store';
import { ownerObjects } from './owner-objects';

export const NOW = '2027-01-01T12:00:00Z';
const LONG_AGO = '2027-01-01T00:00:00Z';
export const CLUSTER_QUEUE = 'clusterqueue:pool';
export const LOCAL_QUEUE = 'localqueue:ns:team';

export function kubeObject(name: string, spec: unknown, status: unknown, metadata = {}): KubeObject {
  const identity = { name, namespace: 'ns', uid: `uid-${name}`, resourceVersion: '1', generation: 1 };
  return { metadata: { ...identity, creationTimestamp: LONG_AGO, ...metadata }, spec, status };
}

function trueConditions(...types: string[]) {
  return types.map((type) => ({ type, status: 'True', reason: type, observedGeneration: 1 }));
}

export function clusterQueue(name = 'pool', spec = {}, metadata = {}) {
  const status = { conditions: trueConditions('Active') };
  return kubeObject(name, { stopPolicy: 'None', ...spec }, status, { namespace: undefined, ...metadata });
}

export function localQueue(name = 'team', spec = {}, metadata = {}) {
  return clusterQueue(name, { clusterQueue: 'pool', ...spec }, { namespace: 'ns', ...metadata });
}

export function ownedBy(kind: string, ...names: string[]) {
  const apiVersion = { Pod: 'v1', Workload: 'kueue.x-k8s.io/v1beta2' }[kind] ?? 'batch/v1';
  return { ownerReferences: names.map((name) => ({ apiVersion, kind, name, uid: `${kind}-${name}` })) };
}

export const RESERVED = ['QuotaReserved'];
export const ADMITTED = [...RESERVED, 'Admitted'];

/** A Job's Workload of one core, with these conditions true. */
export function workload(name: string, conditions: string[] = [], spec = {}, metadata = {}) {
  const template = { spec: { containers: [{ resources: { requests: { cpu: '1' } } }] } };
  const assignment = { name: 'main', count: 1, flavors: { cpu: 'spot' }, resourceUsage: { cpu: '1' } };
  const admission = conditions.includes('QuotaReserved')
    ? { clusterQueue: 'pool', podSetAssignments: [assignment] }
    : undefined;
  return kubeObject(
    name,
    { queueName: 'team', podSets: [{ name: 'main', count: 1, template }], ...spec },
    { conditions: trueConditions(...conditions), admission },
    { ...ownedBy('Job', name), ...metadata },
  );
}

/** Metadata saying that `manager` set the stopPolicy. */
export function stopSetBy(manager: string, time = LONG_AGO) {
  return { managedFields: [{ manager, time, fieldsV1: { 'f:spec': { 'f:stopPolicy': {} } } }] };
}

export function kueueRules(queues: KubeObject[] = [clusterQueue(), localQueue()], work: KubeObject[] = []) {
  const store = new Store<KueueQueue, KueueWork>();
  const facts = {
    certain: true,
    pods: { status: 'known', pods: [] } as PodReport,
    /** Newest first. */
    records: [] as ActionRecord[],
  };
  const schedulerState: SchedulerState<KueueQueue, KueueWork> = {
    records: store,
    now: () => Date.parse(NOW),
    feed: () => ({ status: 'live', since: 0 }),
    workIsCertain: () => facts.certain,
    pods: () => facts.pods,
    actions: ({ uid }) => facts.records.filter(({ queueUid }) => queueUid === uid),
    queueStatus: (queue) => driver.queueStatus(queue),
  };
  const owners = ownerObjects();
  const driver = kueue.attach({
    schedulerState,
    writer: store,
    owners,
    touchAll() {},
    touchQueue() {},
  } as never);
  const feed = (plural: string) => driver.feeds.find(({ family }) => family.plural === plural)!;
  const put = (plural: string, object: KubeObject) => feed(plural).upsert(object, object.metadata.name);

  for (const { resource, object } of closePolicyObjects({ group: 'kueue.x-k8s.io', version: 'v1beta2' }))
    put(resource.plural, object as KubeObject);
  for (const queue of queues) put(queue.metadata.namespace ? 'localqueues' : 'clusterqueues', queue);
  for (const one of work) put('workloads', one);

  return {
    store,
    driver,
    facts,
    owners,
    feed,
    put,
    queueStatus: (id: string) => driver.queueStatus(store.queue(id)!),
    plan(id: string, action: Intent['action'], more: Partial<Intent> = {}) {
      const plan = driver.actions.plan(store.queue(id)!, { action, consent: [], ifBusy: 'refuse', ...more });
      return {
        ...plan,
        effects: Object.fromEntries(plan.affected.map(({ work, effect }) => [work.name, effect])),
        codes: plan.warnings.map(({ code }) => code),
        writes: plan.stages.flatMap(({ writes }) => writes),
      };
    },
  };
}
