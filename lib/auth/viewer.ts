import type { Cluster } from '@/lib/cluster/cluster';
import type { SourceData } from '@/lib/cluster/source-parts';
import type { Right, Subject } from '@/lib/kube/access';
import type { KubeClient } from '@/lib/kube/client';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import type { Source } from '@/lib/model/common/schemas';
import type { NamespaceScope, QueueRecord } from '@/lib/model/records';

/** What the cluster's RBAC allows one viewer. */
export interface RbacScope {
  /** Equal for viewers who are shown exactly the same, so that they can share one encoding. */
  readonly key: string;
  /** Nothing in the cluster is hidden, so text that may name any tenant can be shown. */
  readonly seesAll: boolean;
  /** Where the viewer may list queues or work that they may not list everywhere. Sorted. */
  readonly namespaces: readonly string[];
  /** Access reviews are still running, so a later request may show more namespaces. */
  readonly settling: boolean;
  /** While `settling`: resolves once it is worth asking again. */
  readonly progress?: Promise<void> | undefined;
  /** Whether tenants are shown the shared queue behind their own. */
  readonly discloses: boolean;
  /** Where the source's namespaced queues may be listed. For cluster-scoped queues, it is all or none. */
  queueScope(source: SourceData, namespaced: boolean): NamespaceScope;
  workScope(source: SourceData): NamespaceScope;
  /** Why the viewer is shown less of a source than there may be. */
  caveat(source: SourceData): Pick<Source, 'status' | 'message'> | undefined;
  /** The first of `rights` that is known to be missing. Only a hint: the API server decides. */
  lacks(rights: Right[]): Right | undefined;
}

/** What one viewer may see and do in one cluster. It never changes; ask again for a fresh one. */
export interface Access extends RbacScope {
  /** Whether the viewer's own RBAC rights let them list the queue. */
  listsQueue(source: SourceData, queue: Pick<QueueRecord, 'namespace'>): boolean;
  /** Also true of the shared queue behind a tenant's own, of which only state, stop and quota totals are shown. */
  seesQueue(source: SourceData, queue: QueueRecord): boolean;
  /** Takes the record and not its queue, which may have been deleted. */
  seesAction(source: SourceData, record: ActionRecord): boolean;
}

/** The user behind a request. */
export interface Viewer {
  nameIn(cluster: Cluster): Promise<string>;
  /** For reviewing their rights later. Undefined if the cluster does not say who they are. */
  subjectIn(cluster: Cluster): Promise<Subject | undefined>;
  accessTo(cluster: Cluster): Promise<Access>;
  /** For writes and on-demand reads, so that the API server decides, and its audit log names the person. */
  clientFor(cluster: Cluster): KubeClient;
  /** Asks the API server afresh, for what Sluice is about to do in its own name. Rejects if it cannot. */
  firstLacking(cluster: Cluster, rights: Right[]): Promise<Right | undefined>;
  /** Whether the viewer may `get` a non-resource URL, such as `/metrics`. */
  mayGet(cluster: Cluster, path: string): Promise<boolean>;
}
