import type { KubeObject, ResourceFamily } from '@/lib/kube/types';
import type { Amounts } from '@/lib/model/common/quantity';
import type { Field } from './field';
import type { JobPods, Surroundings } from './pod-sets';

/** What is kept of an owner's own object, beyond its metadata. */
export interface OwnerFacts {
  /** How many pods it wants at once, now. */
  replicas?: number | undefined;
  /** What one of its pods asks for, where they are all alike. */
  podRequests?: Amounts | undefined;
  /** Undefined where its kind does not tell. */
  ended?: boolean | undefined;
  failed?: boolean | undefined;
  suspended?: boolean | undefined;
}

/** One kind of object that owns work. Each scheduler works out from this what its actions do to that kind. */
export interface OwnerAdapter extends ResourceFamily {
  kind: string;
  /** As kubectl takes them. */
  shortNames?: string[];
  /** A `job` ends by itself and a `service` never does. A `launcher` creates objects that are jobs of their own. */
  role: 'job' | 'service' | 'launcher' | 'unknown';
  /** Whether it is part of another job, such as a ReplicaSet of a Deployment. If so, its object is read to find that. */
  nested?: 'sometimes' | 'usually';
  /** Whether it creates a pod again that was deleted. */
  replacesPods?: boolean;
  /** Its size is `spec.replicas`, which `kubectl scale` sets. */
  scalable?: boolean;
  /** The merge patch that makes its own controller stop its pods. */
  suspendPatch?: object;
  /** What else goes or stays when it is deleted, as a sentence. */
  onDelete?: string;
  read?(object: KubeObject): OwnerFacts;
  /** The pods that a manifest of this kind asks for. Throws a 400 that names the field at fault. */
  pods?(manifest: Field, surroundings: Surroundings): JobPods | Promise<JobPods>;
  /** For a launcher: the manifest of one job that it would create. */
  launches?(manifest: Field): object;
}

export const SPEC_SUSPEND = { spec: { suspend: true } };
