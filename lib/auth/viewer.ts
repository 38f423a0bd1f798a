import type { Cluster } from '@/lib/cluster/cluster';
import type { SchedulerSource } from '@/lib/cluster/source';
import type { Right } from '@/lib/kube/access';
import type { KubeClient } from '@/lib/kube/client';
import type { ActionRecord } from '@/lib/model/action-record';
import type { NamespaceScope, QueueRecord } from '@/lib/model/records';

/** What one viewer may see and do in one cluster. It never changes; ask again for a fresh one. */
export interface Access {
  /** Equal for viewers who are shown exactly the same, so that they can share one encoding. */
  readonly key: string;
  seesQueue(source: SchedulerSource, queue: QueueRecord): boolean;
  /** A record outlives its queue. */
  seesAction(source: SchedulerSource, record: ActionRecord): boolean;
  workScope(source: SchedulerSource): NamespaceScope;
  /** The first of `rights` that is known to be missing. A courtesy: the API server has the last word. */
  lacks(rights: Right[]): Right | undefined;
}

/** Whoever is asking. */
export interface Viewer {
  nameIn(cluster: Cluster): Promise<string>;
  accessTo(cluster: Cluster): Promise<Access>;
  /** For writes and on-demand reads, so that the API server decides, and its audit log names the person. */
  clientFor(cluster: Cluster): KubeClient;
}
