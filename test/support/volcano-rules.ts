import type { KubeObject } from '@/lib/kube/types';
import type { Amounts } from '@/lib/model/common/quantity';
import type { Intent } from '@/lib/schedulers/plan';
import { NodeIndex } from '@/lib/schedulers/shared/nodes';
import { planFor } from '@/lib/schedulers/volcano/plan';
import { quotaOf } from '@/lib/schedulers/volcano/quota';
import { Ledger } from '@/lib/schedulers/volcano/quota/ledger';
import type { Plugins } from '@/lib/schedulers/volcano/read/plugins';
import { readQueue } from '@/lib/schedulers/volcano/read/queue';
import { workFeeds } from '@/lib/schedulers/volcano/read/work-feeds';
import type { Release } from '@/lib/schedulers/volcano/release';
import type { VolcanoState } from '@/lib/schedulers/volcano/state';
import { queueStatusOf } from '@/lib/schedulers/volcano/status';
import type { VolcanoQueue, VolcanoWork } from '@/lib/schedulers/volcano/types';
import { workDriver } from '@/lib/schedulers/volcano/work-driver';
import { Store } from '@/lib/store/store';
import { ownerObjects } from './owner-objects';

export const TEAM = 'volcano:team';
export const CREATED_AT = '2026-01-01T00:00:00Z';
export const PROPORTION: Plugins = { quota: 'proportion', hierarchy: false, fairShare: [] };
export const HIERARCHY: Plugins = { quota: 'capacity', hierarchy: true, fairShare: [] };

export const exactly = (minor: number): Release => ({ min: minor, max: minor });

export function object(name: string, spec: unknown, status: unknown, metadata = {}): KubeObject {
  const identity = { name, namespace: 'ns', uid: `uid-${name}`, resourceVersion: '1' };
  return { metadata: { ...identity, creationTimestamp: CREATED_AT, ...metadata }, spec, status };
}

export const queue = (name: string, spec: unknown = {}, status: unknown = { state: 'Open' }) =>
  object(name, spec, status, { namespace: undefined });

export const ownedBy = (apiVersion: string, kind: string, name: string) => ({
  ownerReferences: [{ apiVersion, kind, name, uid: `uid-${name}`, controller: true }],
});

export const group = (name: string, spec: object = {}, status: object = {}, metadata = {}) =>
  object(name, { queue: 'team', ...spec }, status, metadata);

export const job = (name: string, phase: string, spec = {}, status = {}, metadata = {}) =>
  object(name, { queue: 'team', ...spec }, { state: { phase }, ...status }, metadata);

export const groupOfJob = (name: string, status: object, spec: object = {}) =>
  group(`${name}-group`, spec, status, ownedBy('batch.volcano.sh/v1alpha1', 'Job', name));

export const template = (limits: Amounts) => ({ spec: { containers: [{ resources: { limits } }] } });

export const unschedulable = (message: string, reason = 'NotEnoughResources') => ({
  conditions: [{ type: 'Unschedulable', status: 'True', reason, message, lastTransitionTime: CREATED_AT }],
});

interface Setting {
  release?: Release;
  queues?: KubeObject[];
  plugins?: Plugins;
  nodes?: Amounts[];
  minutesLater?: number;
}

/** Volcano's rules over objects that are handed in directly. */
export function volcanoRules(setting: Setting = {}) {
  const { release = exactly(15), queues = [queue('team')], plugins, nodes = [], minutesLater = 0 } = setting;
  const store = new Store<VolcanoQueue, VolcanoWork>();
  const [owners, ledger, sizes] = [ownerObjects(), new Ledger(), new NodeIndex(() => {})];
  const [groups, jobs] = workFeeds({ records: store, writer: store, owners, ledger, classes: new Map() });
  const schedulerState: VolcanoState = {
    records: store,
    ledger,
    commandNamespace: 'default',
    release: () => release,
    plugins: () => plugins,
    hardware: () => sizes.hardware,
    now: () => Date.parse(CREATED_AT) + minutesLater * 60_000,
    feed: () => ({ status: 'live', since: 0 }),
    workIsCertain: () => true,
    pods: () => ({ status: 'known', pods: [] }),
    actions: () => [],
    queueStatus: (one) => queueStatusOf(schedulerState, one),
  };
  for (const one of queues) store.putQueue(readQueue(one));
  nodes.forEach((allocatable, index) => sizes.put(`${index}`, object('node', {}, { allocatable })));
  const driver = workDriver(schedulerState, new Map());
  const work = (name: string) => store.work(`uid-${name}`)!;
  return {
    store,
    schedulerState,
    owners,
    driver,
    work,
    groups: groups!,
    jobs: jobs!,
    addGroups: (...some: KubeObject[]) => some.forEach((one) => groups!.upsert(one, one.metadata.name)),
    addJob(one: KubeObject, groupStatus?: object, groupSpec?: object) {
      const { name } = one.metadata;
      jobs!.upsert(one, name);
      if (groupStatus) groups!.upsert(groupOfJob(name, groupStatus, groupSpec), `${name}-group`);
    },
    why: (name: string, sees = (_: VolcanoQueue) => true) => driver.explainer(sees).why(work(name)),
    queueStatus: (id = TEAM) => queueStatusOf(schedulerState, store.queue(id)!),
    quota: (resource: string, id = TEAM) =>
      quotaOf(schedulerState, store.queue(id)!, store.tally(id)).find((line) => line.resource === resource),
    plan: (action: Intent['action'], more: Partial<Intent> = {}) =>
      planFor(schedulerState, store.queue(TEAM)!, { action, consent: [], ifBusy: 'refuse', ...more }),
  };
}
