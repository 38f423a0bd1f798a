import type { KubeClient } from '@/lib/kube/client';
import { unless } from '@/lib/kube/errors';
import { type KubeObject, type OwnerReference, parseApiVersion, type Resource } from '@/lib/kube/types';
import type { Cache, Caches } from '../support/cache';
import { ControlLoop, type Trigger } from '../support/control-loop';

interface ServedKind {
  name: string;
  kind: string;
  namespaced: boolean;
}

const ORPHAN = 'orphan';
const FOREGROUND = 'foregroundDeletion';
const NONE: string[] = [];

function ownersOf({ metadata }: KubeObject): string {
  return metadata.ownerReferences?.map(({ uid }) => uid).join() ?? '';
}

/** Fires when an object comes, goes, is being deleted or changes owners. */
function ownership(caches: Caches): Trigger {
  return {
    onChange: (listener) =>
      caches.onChange((before, after) => {
        const isSame = before && after && before.metadata.uid === after.metadata.uid;
        if (!isSame || after.metadata.deletionTimestamp || ownersOf(before) !== ownersOf(after)) listener();
      }),
  };
}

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

  return new ControlLoop('garbage collector', [ownership(caches)], async (loop) => {
    const everything = caches.all().map((cache) => ({ cache, objects: cache.all() }));
    const finalizers = new Map<string, string[]>();
    const owners = new Set<string>();
    for (const { objects } of everything) {
      for (const { metadata } of objects) {
        finalizers.set(metadata.uid, (metadata.deletionTimestamp && metadata.finalizers) || NONE);
        metadata.ownerReferences?.forEach(({ uid }) => owners.add(uid));
      }
    }
    for (const uid of unknowable) if (finalizers.has(uid) || !owners.has(uid)) unknowable.delete(uid);

    // An owner's dependents share one look-up.
    const lookUps = new Map<string, Promise<boolean>>();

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
        const key = `${namespace}/${owner.uid}`;
        if (!lookUps.has(key)) lookUps.set(key, ownerExists(owner, namespace));
        if (await lookUps.get(key)) return unknowable.add(owner.uid);
      }
      return cache.delete(object);
    }

    const isSettled = ({ metadata }: KubeObject): boolean =>
      !finalizers.get(metadata.uid)?.length &&
      (metadata.ownerReferences ?? []).every(({ uid }) => finalizers.get(uid)?.length === 0);
    await loop.each(
      everything.flatMap(({ cache, objects }) =>
        objects.filter((object) => !isSettled(object)).map((object) => ({ cache, object })),
      ),
      ({ cache, object }) => collect(cache, object),
    );
  });
}
