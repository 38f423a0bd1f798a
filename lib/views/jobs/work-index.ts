import { type KubeObject, parseApiVersion } from '@/lib/kube/types';
import { remembered } from '@/lib/model/common/intern';
import { MultiMap } from '@/lib/model/common/multimap';
import type { WorkOwner, WorkRecord } from '@/lib/model/records';
import { isUnfinished } from '@/lib/model/vocabulary';
import { SEARCH_RULES } from '@/lib/schedulers';
import type { ChainLink } from '@/lib/schedulers/search';
import type { FoundWork, WorkSource } from '@/lib/viewer/work-search';

/** From the job down to the workload's direct owner. */
export function ownersOfWork({ topOwner, otherOwners = [], owner }: WorkRecord): WorkOwner[] {
  return [topOwner, ...otherOwners.toReversed(), owner].filter((one) => one !== undefined);
}

function ownerKey({ apiVersion, kind, name }: ChainLink): string {
  return `owner ${kind}.${parseApiVersion(apiVersion).group}/${name}`;
}

/** Finds one source's work from the objects that a search has read. A namespace is indexed when it first comes up. */
export class WorkIndex {
  private readonly namespaces = new Map<string, MultiMap<string, WorkRecord>>();
  private byNamespace: Map<string, WorkRecord[]> | undefined;

  constructor(readonly from: WorkSource) {}

  ofPod(pod: KubeObject): FoundWork[] {
    const { namespace = '' } = pod.metadata;
    const linked = this.from.source.driver.pods
      .linksOfPod(pod.metadata)
      .map((link) => this.get(namespace, `link ${link}`));
    // A link can lead to all the replicas of a service, so the narrowest one counts.
    const [narrowest = []] = [this.askedForBy(pod), ...linked]
      .filter((found) => found.length > 0)
      .sort((a, b) => a.length - b.length);
    return narrowest;
  }

  /** A finished workload of the same name but another UID is that of an earlier job. */
  ofOwner(namespace: string, link: ChainLink): FoundWork[] {
    const { uid, object } = link;
    const found = [this.get(namespace, `uid ${uid}`), this.get(namespace, ownerKey(link))];
    return found.find(({ length }) => length > 0) ?? (object ? this.askedForBy(object) : []);
  }

  named(namespace: string, name: string): FoundWork[] {
    return this.get(namespace, `name ${name}`);
  }

  /** The workloads that the object refers to by name, except those that another job owns. */
  private askedForBy(object: KubeObject): FoundWork[] {
    const { namespace = '', ownerReferences = [] } = object.metadata;
    const name = SEARCH_RULES.get(this.from.source.scheduler.name)?.workNameOf?.(object);
    const isFree = ({ work: { owner } }: FoundWork): boolean =>
      !owner || owner.kind === 'Pod' || ownerReferences.some((one) => one.name.startsWith(owner.name));
    return name ? this.named(namespace, name).filter(isFree) : [];
  }

  private get(namespace: string, key: string): FoundWork[] {
    const index = remembered(this.namespaces, namespace, () => this.indexOf(namespace));
    return [...index.get(key)].map((work) => ({ from: this.from, work }));
  }

  private indexOf(namespace: string): MultiMap<string, WorkRecord> {
    const { store, driver } = this.from.source;
    if (!this.byNamespace) {
      this.byNamespace = new Map();
      for (const work of store.allWork()) remembered(this.byNamespace, work.namespace, () => []).push(work);
    }
    const index = new MultiMap<string, WorkRecord>();
    for (const work of this.byNamespace.get(namespace) ?? []) {
      index.add(`name ${work.name}`, work);
      index.add(`uid ${work.uid}`, work);
      for (const link of driver.pods.linksOfWork(work)) index.add(`link ${link}`, work);
      for (const owner of ownersOfWork(work)) {
        index.add(`uid ${owner.uid}`, work);
        if (isUnfinished(work.state)) index.add(ownerKey(owner), work);
      }
    }
    return index;
  }
}
