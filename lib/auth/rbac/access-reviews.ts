// Chooses as few access reviews as possible to learn what a user may see and do.

import type { Cluster } from '@/lib/cluster/cluster';
import { LIST_NODES } from '@/lib/cluster/node-watch';
import type { SourceData, SourceRules } from '@/lib/cluster/source-parts';
import type { Right } from '@/lib/kube/access';
import type { ResourceFamily } from '@/lib/kube/types';
import type { QueueRecord } from '@/lib/model/records';
import { QUEUE_ACTIONS } from '@/lib/model/vocabulary';
import { keyOf, type Subject } from './reviews';

function listRight({ group, plural }: ResourceFamily, namespace?: string): Right {
  return { verb: 'list', group, resource: plural, namespace };
}

function namespacedReads(source: SourceData): Right[] {
  return [source.watches.queueFamily(true), source.watches.workFamily].flatMap((family) =>
    family ? [listRight(family)] : [],
  );
}

function inEach(namespaces: Iterable<string>, rights: Right[]): Right[] {
  return [...namespaces].flatMap((namespace) => rights.map((right) => ({ ...right, namespace })));
}

/** Groups and service accounts are usually named after their namespace. */
function likeliestFirst({ user, groups }: Subject, rights: Right[]): Right[] {
  const names = [user, ...groups].join(' ').toLowerCase();
  const isLikely = ({ namespace = '' }: Right): boolean => names.includes(namespace);
  return [...rights.filter(isLikely), ...rights.filter((right) => !isLikely(right))];
}

/** The rights to review in one cluster. Each method leaves out those that `holds` already confirms. */
export class AccessReviews {
  private readonly installed: SourceData[];

  constructor(
    private readonly cluster: Cluster,
    private readonly readOnly: boolean,
    private readonly holds: (right: Right) => boolean,
  ) {
    this.installed = cluster.sources.filter(({ watches }) => !watches.absent);
  }

  /** Includes schedulers that are not installed, so that an open stream shows one that is installed later. */
  clusterWide(): Right[] {
    const ofSources = this.cluster.sources.flatMap((source) => {
      const family = source.watches.queueFamily(false);
      const { inCluster, inNamespace } = this.writes(source);
      return [
        ...(family ? [listRight(family)] : []),
        ...namespacedReads(source),
        ...inCluster,
        ...inNamespace,
      ];
    });
    return [...ofSources, LIST_NODES];
  }

  readsIn(namespaces: Iterable<string>): Right[] {
    return inEach(namespaces, this.open(this.installed.flatMap(namespacedReads)));
  }

  writesIn(namespaces: Iterable<string>): Right[] {
    return inEach(namespaces, this.open(this.installed.flatMap((source) => this.writes(source).inNamespace)));
  }

  /** The rights to act on these very queues, since a role can be limited to named queues or one namespace. */
  toActOn(queues: [SourceRules, QueueRecord][]): Right[] {
    if (this.readOnly) return [];
    return this.open(
      queues.flatMap(([{ driver }, queue]) =>
        QUEUE_ACTIONS.flatMap((action) => driver.actions.rights(queue, action)),
      ),
    );
  }

  /** One review per resource and namespace that contains it, with the user's likeliest namespaces first. */
  search(subject: Subject): Right[] {
    const rights = this.installed.flatMap((source) => {
      const [queues, work] = [source.watches.queueFamily(true), source.watches.workFamily];
      const forWork = this.open(work ? [listRight(work)] : []);
      // A user who can list every queue may still be allowed to hold only those of one namespace.
      const forQueues = queues
        ? this.open([listRight(queues), ...this.writes(source).inNamespace.slice(0, 1)])
        : [];
      return [
        ...inEach(source.store.namespacesWithQueues(), forQueues.slice(0, 1)),
        ...(forWork.length > 0
          ? inEach(new Set([...source.store.namespacesWithWork(), ...source.store.formerNamespaces]), forWork)
          : []),
      ];
    });
    return likeliestFirst(subject, rights);
  }

  /** One review per scheduler and namespace, but for those of `search`. */
  searchEmpty(subject: Subject, namespaces: string[]): Right[] {
    const forWork = this.installed.flatMap(({ watches: { workFamily } }) =>
      workFamily ? [listRight(workFamily)] : [],
    );
    const searched = new Set(this.search(subject).map(keyOf));
    const rights = inEach(namespaces, this.open(forWork)).filter((right) => !searched.has(keyOf(right)));
    return likeliestFirst(subject, rights);
  }

  private writes(source: SourceData): SourceData['writes'] {
    return this.readOnly ? { inCluster: [], inNamespace: [] } : source.writes;
  }

  private open(rights: Right[]): Right[] {
    return rights.filter((right) => !this.holds(right));
  }
}
