import type { KubeClient } from '@/lib/kube/client';
import { unless } from '@/lib/kube/errors';
import { type KubeObject, type OwnerReference, parseApiVersion, type Resource } from '@/lib/kube/types';
import type { Cache, Caches } from '../support/cache';
import { ControlLoop } from '../support/control-loop';

interface ServedKind {
  name: string;
  kind: string;
  namespaced: boolean;
}

const ORPHAN = 'orphan';
const FOREGROUND = 'foregroundDeletion';

/** Deletes objects whose owners have gone, among the kinds that any stand-in watches. */
export function garbageCollector(kube: KubeClient, caches: Caches): ControlLoop {
  async function ownerExists(
    { apiVersion, kind, name, uid }: OwnerReference,
    namespace?: string,
  ): Promise<boolean> {
    const { group, version } = parseApiVersion(apiVersion);
    const path = `${group ? '/apis' : '/api'}/${apiVersion}`;
    const served = await unless(kube.json<{ resources: ServedKind[] }>({ path }), 'notFound');
    const found = served?.resources.find((each) => each.kind === kind && !each.name.includes('/'));
    // The real one also leaves alone what is owned by a kind that it does not know.
    if (!found) return true;
    const resource: Resource = { group, version, plural: found.name };
    // From now on its deletion wakes us.
    caches.of(resource);
    const owner = await unless(
      kube.get(resource, { name, namespace: found.namespaced ? namespace : undefined }),
      'notFound',
    );
    return owner?.metadata.uid === uid;
  }

  const unknowable = new Set<string>();

  return new ControlLoop('garbage collector', [caches], async (loop) => {
    const everything = caches.all().flatMap((cache) => cache.all().map((object) => ({ cache, object })));
    const finalizers = new Map(
      everything.map(({ object: { metadata } }) => [
        metadata.uid,
        (metadata.deletionTimestamp && metadata.finalizers) || [],
      ]),
    );
    const owners = new Set(
      everything.flatMap(({ object }) => object.metadata.ownerReferences?.map(({ uid }) => uid) ?? []),
    );
    for (const uid of unknowable) if (finalizers.has(uid) || !owners.has(uid)) unknowable.delete(uid);

    async function collect(cache: Cache, object: KubeObject): Promise<unknown> {
      const { uid, namespace, deletionTimestamp, ownerReferences = [] } = object.metadata;
      const own = finalizers.get(uid) ?? [];
      const rest = own.filter((name) => name !== ORPHAN && name !== FOREGROUND);
      if (rest.length < own.length && !owners.has(uid))
        return cache.patch(object, { metadata: { finalizers: rest } });

      const kept = ownerReferences.filter((owner) => !finalizers.get(owner.uid)?.includes(ORPHAN));
      if (kept.length < ownerReferences.length)
        return cache.patch(object, { metadata: { ownerReferences: kept } });
      if (deletionTimestamp || kept.length === 0) return undefined;
      for (const owner of kept) {
        if (finalizers.get(owner.uid)?.includes(FOREGROUND)) continue;
        if (finalizers.has(owner.uid) || unknowable.has(owner.uid)) return undefined;
        if (await ownerExists(owner, namespace)) return unknowable.add(owner.uid);
      }
      return cache.delete(object);
    }

    const isSettled = ({ metadata }: KubeObject): boolean =>
      !finalizers.get(metadata.uid)?.length &&
      (metadata.ownerReferences ?? []).every(({ uid }) => finalizers.get(uid)?.length === 0);
    await loop.each(
      everything.filter(({ object }) => !isSettled(object)),
      ({ cache, object }) => collect(cache, object),
    );
  });
}
