import type { KubeObject } from '@/lib/kube/types';
import { remembered } from '@/lib/model/common/intern';
import { adapterFor, type OwnerType } from '@/lib/schedulers/shared/owners';
import type { OwnerAdapter } from '@/lib/schedulers/shared/owners/adapter';
import { KindCache } from '@/lib/schedulers/shared/owners/cache';

/** An OwnerCache for pure rules, whose objects are handed in directly. */
export function ownerObjects() {
  const kinds = new Map<OwnerAdapter, KindCache>();
  const of = (adapter: OwnerAdapter) =>
    remembered(kinds, adapter, () => {
      const kind = new KindCache(adapter, () => {});
      kind.status({ status: 'live', since: 0 });
      return kind;
    });
  const keyOf = ({ metadata }: KubeObject) => `${metadata.namespace}/${metadata.name}`;
  return {
    of,
    /** The kinds that some work has asked for. */
    watched: () => [...kinds.keys()].map(({ kind }) => kind),
    put: (object: KubeObject & OwnerType) => of(adapterFor(object)).upsert(object, keyOf(object)),
    remove: (object: KubeObject & OwnerType) => of(adapterFor(object)).remove(keyOf(object)),
    forbid: (type: OwnerType) => of(adapterFor(type)).status({ status: 'forbidden', since: 0 }),
  };
}
