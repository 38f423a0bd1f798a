// What the views ask of the database's thread. Times are whole seconds since 1970.

import type { Requirement } from '@/lib/kube/label-selector';
import type { NamespaceScope } from '@/lib/model/records';

/** Names one scheduler in one cluster, whatever the kubeconfig calls it. */
export interface SourceKey {
  cluster: string;
  scheduler: string;
}

/** A source as one viewer may see it. */
export interface ScopedSource extends SourceKey {
  /** The cluster's name in this console. */
  name: string;
  scope: NamespaceScope;
  /** Whether the viewer is shown the queues that grant quota, and what they borrow. */
  seesGrantors: boolean;
}

export interface AccountFilter {
  queue?: string[] | undefined;
  namespace?: string[] | undefined;
  flavor?: string[] | undefined;
  user?: string[] | undefined;
  labels?: Requirement[] | undefined;
}

export interface Scope {
  sources: ScopedSource[];
  filter: AccountFilter;
  now: number;
}

export interface PeriodRequest extends Scope {
  from: number;
  to: number;
  timeZone: string;
  resource: string | undefined;
}
