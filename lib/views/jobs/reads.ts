// The objects that a search reads from the cluster, and the way from each up to its job.

import type { BoundedReader, Page, Selectors } from '@/lib/kube/bounded-reader';
import { shape, stringMap } from '@/lib/kube/lenient';
import { controllerOf } from '@/lib/kube/metadata';
import { apiVersionOf, type KubeObject } from '@/lib/kube/types';
import type { ChainLink, SearchRules } from '@/lib/schedulers/search';
import { adapterFor, OWNER_ADAPTERS } from '@/lib/schedulers/shared/owners';
import type { OwnerAdapter } from '@/lib/schedulers/shared/owners/adapter';
import { batchJob } from '@/lib/schedulers/shared/owners/kinds/batch-job';
import { pod as POD, podGroup as POD_GROUP } from '@/lib/schedulers/shared/owners/kinds/pod';
import { hasEnded } from '@/lib/schedulers/shared/unqueued';
import type { Wanted } from './wanted';

export type ReadObject = ChainLink & { object: KubeObject };

const MAX_OWNERS = 8;
const NOT_PLACED = 'spec.nodeName=,status.phase=Pending';
const OBJECT_NAME = /^[a-z0-9][a-z0-9.-]*$/;
const LABEL_VALUE = /^[a-z0-9]([a-z0-9.-]{0,61}[a-z0-9])?$/;

const selectorSchema = shape({ spec: shape({ selector: shape({ matchLabels: stringMap }) }) });

async function listKind(
  reader: BoundedReader,
  adapter: OwnerAdapter,
  selectors: Selectors,
): Promise<{ found: ReadObject[]; status: Page['status'] }> {
  const resource = await reader.served(adapter);
  if (!resource) return { found: [], status: 'whole' };
  const { items, status } = await reader.list(resource, selectors);
  const type = { apiVersion: apiVersionOf(resource), kind: adapter.kind };
  // The items of a built-in kind's list do not say their kind.
  const found = items.map((item) => ({
    ...type,
    name: item.metadata.name,
    uid: item.metadata.uid,
    object: { ...item, ...type },
  }));
  return { found, status };
}

async function readJobs(
  reader: BoundedReader,
  adapter: OwnerAdapter,
  namespace: string | undefined,
  { exact, name = '' }: Wanted,
): Promise<ReadObject[]> {
  // Pods and ReplicaSets are too many to search through.
  const searched = !exact && adapter !== POD && adapter.nested !== 'usually';
  const { found = [], status } = searched ? await listKind(reader, adapter, { namespace }) : {};
  if ((searched && status !== 'truncated') || !OBJECT_NAME.test(name)) return found;
  const named = await listKind(reader, adapter, { namespace, fieldSelector: `metadata.name=${name}` });
  return [...named.found, ...found];
}

/** The pods that wait for a scheduler, which also lead to groups and to kinds that the viewer may not list. */
async function readWaitingPods(
  reader: BoundedReader,
  rules: SearchRules[],
  namespace: string | undefined,
  { name = '', fragments }: Wanted,
): Promise<ReadObject[]> {
  const { found, status } = await listKind(reader, POD, { namespace, fieldSelector: NOT_PLACED });
  const askByLabel = status !== 'unreadable' && LABEL_VALUE.test(name);
  const selectors = askByLabel ? rules.flatMap((one) => one.groupSelector?.(name) ?? []) : [];
  const groups = await Promise.all(
    selectors.map((labelSelector) => listKind(reader, POD, { namespace, labelSelector })),
  );
  return [...groups.flatMap((group) => group.found), ...found].filter(({ object }) => {
    const { metadata } = object;
    const owners = (metadata.ownerReferences ?? []).map((owner) => owner.name);
    const text = [
      metadata.namespace,
      metadata.name,
      ...owners,
      ...rules.map((one) => one.groupOf(object)),
    ].join(' ');
    return fragments.every((fragment) => text.includes(fragment));
  });
}

/** The unfinished jobs of a CronJob or its like. */
async function readLaunched(reader: BoundedReader, launcher: ReadObject): Promise<ReadObject[]> {
  const { role, group } = adapterFor(launcher);
  if (role !== 'launcher') return [];
  const kind = OWNER_ADAPTERS.find((one) => one.group === group && one.role === 'job') ?? batchJob;
  const { found } = await listKind(reader, kind, { namespace: launcher.object.metadata.namespace });
  return found.filter(
    ({ object }) => controllerOf(object.metadata)?.uid === launcher.uid && !hasEnded(object),
  );
}

/** All that may match, in one namespace or in the whole cluster. */
export async function readCandidates(
  reader: BoundedReader,
  rules: SearchRules[],
  namespace: string | undefined,
  wanted: Wanted,
): Promise<ReadObject[]> {
  const kinds = (wanted.kinds ?? OWNER_ADAPTERS).filter((one) => one !== POD_GROUP);
  const onlyPods = wanted.kinds?.length === 1 && kinds[0] === POD;
  const [pods, ...lists] = await Promise.all([
    onlyPods ? [] : readWaitingPods(reader, rules, namespace, wanted),
    ...kinds.map((kind) => readJobs(reader, kind, namespace, wanted)),
  ]);
  const jobs = lists.flat().filter((one) => wanted.matches(one, one.object.metadata.namespace ?? ''));
  const launched = wanted.exact ? await Promise.all(jobs.map((job) => readLaunched(reader, job))) : [];
  return [...jobs, ...launched.flat(), ...pods];
}

/** By the job's own selector, where its kind has one. */
export async function readPodsOf(reader: BoundedReader, job: KubeObject): Promise<KubeObject[]> {
  const labels = Object.entries(selectorSchema.parse(job).spec.selector.matchLabels);
  if (labels.length === 0) return [];
  const labelSelector = labels.map(([key, value]) => `${key}=${value}`).join();
  const { found } = await listKind(reader, POD, { namespace: job.metadata.namespace, labelSelector });
  return found.map(({ object }) => object);
}

/** A ReplicaSet's name is its Deployment's plus the pod template hash, so the ReplicaSet need not be read. */
function deploymentAbove({ kind, name }: ChainLink, pod: KubeObject): ChainLink | undefined {
  const ending = `-${pod.metadata.labels?.['pod-template-hash']}`;
  return kind === 'ReplicaSet' && name.endsWith(ending)
    ? { apiVersion: 'apps/v1', kind: 'Deployment', name: name.slice(0, -ending.length) }
    : undefined;
}

/** Like the chain of a workload's owners, it stops below a launcher and below a kind that Sluice does not know. */
export async function readChain(
  reader: BoundedReader,
  first: ReadObject,
): Promise<{ chain: ChainLink[]; createdBy?: ChainLink }> {
  const { namespace } = first.object.metadata;
  const chain: ChainLink[] = [first];
  for (let link: ChainLink = first; chain.length < MAX_OWNERS; chain.push(link)) {
    const owner = link.object ? controllerOf(link.object.metadata) : deploymentAbove(link, first.object);
    if (!owner || chain.some(({ uid }) => uid && uid === owner.uid)) break;
    const adapter = adapterFor(owner);
    if (adapter.role === 'launcher' || adapter.role === 'unknown') return { chain, createdBy: owner };
    const resource = await reader.served(adapter);
    const object = resource ? await reader.get(resource, { namespace, name: owner.name }) : 'unreadable';
    link = typeof object === 'string' ? { ...owner, missing: object === 'missing' } : { ...owner, object };
  }
  return { chain };
}
