import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import type { KubeClient } from '@/lib/kube/client';
import { type KubeObject, parseApiVersion, type Resource, resourcePath } from '@/lib/kube/types';
import { type Crd, defineCrd, schema } from '@/sandbox/support/crds';
import { ensureNamespace } from '@/sandbox/support/objects';
import { type Sample, SAMPLE_ENDING } from '../harness/recording';
import { RECORDINGS, type Release, type SchedulerName } from '../harness/releases';

/** The real objects kept from a release. Throws if there are none. */
export function readSample(scheduler: SchedulerName, release: Release): Sample {
  const folder = join(RECORDINGS, scheduler, release);
  const file = readdirSync(folder).find((name) => name.endsWith(SAMPLE_ENDING));
  if (!file) throw new Error(`${folder} has no objects. Record a case that calls keepObjects.`);
  return parse(readFileSync(join(folder, file), 'utf8')) as Sample;
}

function resourceOf({ apiVersion = '', kind = '' }: KubeObject): Resource {
  return {
    ...parseApiVersion(apiVersion),
    plural: `${kind.toLowerCase()}${kind.endsWith('s') ? 'es' : 's'}`,
  };
}

const BUILT_IN = ['', 'apps', 'batch', 'scheduling.k8s.io'];

/** CRDs that prune nothing, so that Sluice reads the objects as the release wrote them. */
export function openCrds({ objects }: Pick<Sample, 'objects'>): Crd[] {
  const custom = objects.filter((object) => !BUILT_IN.includes(resourceOf(object).group));
  return [...new Map(custom.map((object) => [`${object.apiVersion} ${object.kind}`, object])).values()].map(
    (object) =>
      defineCrd({
        resource: resourceOf(object),
        kind: object.kind ?? '',
        namespaced: !!object.metadata.namespace,
        fields: { spec: schema.anything, status: schema.anything, value: schema.integer },
      }),
  );
}

function ownersFirst(objects: KubeObject[]): KubeObject[] {
  const byUid = new Map(objects.map((object) => [object.metadata.uid, object]));
  const depthOf = (object: KubeObject | undefined): number =>
    object
      ? 1 + Math.max(0, ...(object.metadata.ownerReferences ?? []).map(({ uid }) => depthOf(byUid.get(uid))))
      : 0;
  return objects.toSorted((a, b) => depthOf(a) - depthOf(b));
}

/** Stores the objects with their status. The installed schema prunes the fields that it lacks. */
export async function replay(kube: KubeClient, { objects }: Sample): Promise<void> {
  const newUids = new Map<string, string>();
  for (const object of ownersFirst(objects)) {
    const { name, namespace, labels, annotations, uid } = object.metadata;
    const ownerReferences = object.metadata.ownerReferences?.map((owner) => ({
      ...owner,
      uid: newUids.get(owner.uid) ?? owner.uid,
    }));
    if (namespace) await ensureNamespace(kube, namespace);
    const resource = resourceOf(object);
    // A batch Job's selector holds its old UID.
    const spec =
      object.apiVersion === 'batch/v1' && object.kind === 'Job'
        ? { ...(object.spec as object), manualSelector: true }
        : object.spec;
    const body = { ...object, spec, metadata: { name, namespace, labels, annotations, ownerReferences } };
    const created = await kube.json<KubeObject>({
      method: 'POST',
      path: resourcePath(resource, { namespace }),
      body,
    });
    newUids.set(uid, created.metadata.uid);
    if (!object.status || (created.status && !BUILT_IN.includes(resource.group))) continue;
    const path = resourcePath(resource, { namespace, name, subresource: 'status' });
    await kube.json({ method: 'PUT', path, body: { ...created, status: object.status } });
  }
}
