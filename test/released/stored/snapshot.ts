// Saves a cluster's objects, and puts them back as a restore of etcd would. The API server would give them new
// UIDs, field managers and times, and Sluice goes by all three.

import { isDeepStrictEqual } from 'node:util';
import type { Sandbox } from '@/sandbox';
import { KUEUE } from '@/sandbox/kueue/objects';
import { type Crd, CRDS, installCrds } from '@/sandbox/support/crds';
import { waitFor } from '@/sandbox/support/wait';
import { COMMANDS, JOBS, POD_GROUPS, QUEUES } from '@/sandbox/volcano/kinds';

type Resource = typeof CRDS;

export interface Stored<Spec = Record<string, unknown>, Status = Record<string, unknown>> {
  apiVersion: string;
  kind: string;
  metadata: {
    name: string;
    namespace?: string;
    uid: string;
    resourceVersion: string;
    creationTimestamp: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
  };
  spec: Spec;
  status: Status;
}

const core = (plural: string) => ({ group: '', version: 'v1', plural });
const admission = (plural: string) => ({ group: 'admissionregistration.k8s.io', version: 'v1', plural });
export const STOPS = { group: 'sluice.dev', version: 'v1alpha1', plural: 'queuestops' };
export const ACTIONS = { ...STOPS, plural: 'queueactions' };
export const BATCH_JOBS = { group: 'batch', version: 'v1', plural: 'jobs' };

/** Owners come first, or the garbage collector would take what they own. No pod runs in the scene. */
const KINDS: [kind: string, Resource][] = [
  ['Namespace', core('namespaces')],
  ['ResourceFlavor', KUEUE.flavors],
  ['ClusterQueue', KUEUE.clusterQueues],
  ['LocalQueue', KUEUE.localQueues],
  ['Job', BATCH_JOBS],
  ['Workload', KUEUE.workloads],
  ['Queue', QUEUES],
  ['Job', JOBS],
  ['QueueStop', STOPS],
  ['QueueAction', ACTIONS],
];
const POLICIES: Record<string, Resource> = {
  ValidatingAdmissionPolicy: admission('validatingadmissionpolicies'),
  ValidatingAdmissionPolicyBinding: admission('validatingadmissionpolicybindings'),
};
/** What a test may have added since the last restore. */
const CLEARED = [STOPS, ACTIONS, core('pods'), POD_GROUPS, COMMANDS];
const COMES_WITH_THE_CLUSTER = /^(default|root|kube-.*|.*-system)$/;

const apiVersionOf = ({ group, version }: Resource) => (group ? `${group}/${version}` : version);
const base64 = (text: string) => Buffer.from(text).toString('base64');
const prefixOf = ({ group, plural }: Resource) =>
  `/registry/${group.includes('.') ? `${group}/` : ''}${plural}/`;

/** One object to a line, after the time at which they were saved. */
export async function saveObjects({ kube }: Sandbox): Promise<string> {
  const lines: object[] = [{ savedAt: new Date().toISOString() }];
  for (const [kind, resource] of KINDS) {
    const objects = await kube.list(resource);
    for (const object of objects.filter(({ metadata }) => !COMES_WITH_THE_CLUSTER.test(metadata.name)))
      lines.push({ apiVersion: apiVersionOf(resource), kind, ...object });
  }
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

/** With each time moved, so that they were saved `ageMs` ago. Otherwise they would age out of the cluster. */
export function readObjects(text: string, ageMs: number): Stored[] {
  const [header = '', ...lines] = text.trimEnd().split('\n');
  const { savedAt } = JSON.parse(header) as { savedAt: string };
  const shiftMs = Math.round((Date.now() - ageMs - Date.parse(savedAt)) / 1000) * 1000;
  const shift = (time: string) => new Date(Date.parse(`${time}Z`) + shiftMs).toISOString().slice(0, 19);
  return lines.map((line) => JSON.parse(line.replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/g, shift)) as Stored);
}

/** Resolves to etcd's revision after it. */
async function transact({ etcdUrl }: Sandbox, operations: object[]) {
  const response = await fetch(`${etcdUrl}/v3/kv/txn`, {
    method: 'POST',
    body: JSON.stringify({ success: operations }),
  });
  if (!response.ok) throw new Error(`etcd refused the restore: ${await response.text()}`);
  return Number(((await response.json()) as { header: { revision: string } }).header.revision);
}

const put = (key: string, value: string) => ({ requestPut: { key: base64(key), value: base64(value) } });
const clear = (prefix: string) => ({
  requestDeleteRange: { key: base64(prefix), rangeEnd: base64(prefix.replace(/\/$/, '0')) },
});

async function restoreAddOns({ kube }: Sandbox, addOns: Stored[]) {
  const definitions = addOns.filter(({ kind }) => kind === 'CustomResourceDefinition');
  await installCrds(kube, definitions as unknown as Crd[]);
  for (const resource of Object.values(POLICIES))
    for (const { metadata } of await kube.list(resource))
      if (!addOns.some((addOn) => addOn.metadata.name === metadata.name))
        await kube.delete(resource, metadata);
  for (const { metadata } of await kube.list(CRDS, { labelSelector: 'app.kubernetes.io/part-of=sluice' })) {
    if (addOns.some((addOn) => addOn.metadata.name === metadata.name)) continue;
    await kube.delete(CRDS, metadata);
    await waitFor(
      `${metadata.name} to go`,
      async () => (await kube.list(CRDS, { fieldSelector: `metadata.name=${metadata.name}` })).length === 0,
    );
  }
  for (const addOn of addOns) {
    const resource = POLICIES[addOn.kind] ?? CRDS;
    // As the release's own install did, so that a later one takes over and removes the same fields.
    await kube.apply(resource, addOn.metadata, addOn, { fieldManager: 'sluice', force: true });
  }
}

/** Makes the cluster as the release left it, whatever a test has done to it since. No Sluice may be running. */
export async function restore(sandbox: Sandbox, addOns: Stored[], objects: Stored[]) {
  const schedulers = [sandbox.backend('kueue'), sandbox.backend('volcano')];
  await Promise.all(schedulers.map((scheduler) => scheduler.stopController()));
  await restoreAddOns(sandbox, addOns);

  // Records hold their queues' resource versions, and in a real cluster those never go back.
  const newest = Math.max(...objects.map(({ metadata }) => Number(metadata.resourceVersion)));
  let revision = await transact(sandbox, CLEARED.map(prefixOf).map(clear));
  while (revision < newest) revision = await transact(sandbox, [put('/revision', '')]);

  for (const [kind, resource] of KINDS) {
    const ofKind = objects.filter((one) => one.kind === kind && one.apiVersion === apiVersionOf(resource));
    const puts = ofKind.map(({ metadata: { resourceVersion, ...metadata }, ...object }) => {
      const key = prefixOf(resource) + [metadata.namespace, metadata.name].filter(Boolean).join('/');
      return put(key, JSON.stringify({ ...object, metadata }));
    });
    await transact(sandbox, puts);
    // The stand-ins must not act on what they cached before.
    const cache = sandbox.caches.of<Stored>(resource);
    await waitFor(`the restored ${resource.plural}`, () =>
      ofKind.every(({ metadata, spec, status }) =>
        cache
          .all()
          .some((one) =>
            isDeepStrictEqual([one.metadata.uid, one.spec, one.status], [metadata.uid, spec, status]),
          ),
      ),
    );
  }
  await Promise.all(schedulers.map((scheduler) => scheduler.startController()));
}
