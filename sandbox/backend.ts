import type { ControlPlane } from './control-plane';
import type { Nodes } from './kubernetes/nodes';
import type { Caches } from './support/cache';

/** A stand-in that behaves as a release, or the real programs in a release's tree. */
export type BackendChoice = { standIn: string } | RealChoice;

export interface RealChoice {
  real: string;
  /** Kueue only: further feature gates. */
  featureGates?: Record<string, boolean>;
  /** Kueue only: further top-level fields of its Configuration, such as `fairSharing`. */
  config?: Record<string, unknown>;
}

/** What a scheduler's back end is given. */
export interface BackendContext extends ControlPlane {
  caches: Caches;
  nodes: Nodes;
}

/** One scheduler in the sandbox. `install` is called first, then `startController`. */
export interface Backend {
  /** The release tag that it is, or behaves as. */
  release: string;
  /** The API group that its CRDs are in or below. */
  domain: string;
  /** Resolves once its CRDs are served and its webhooks answer. */
  install(): Promise<void>;
  startController(): Promise<void>;
  /** An outage. Webhooks stay up unless the real release serves them from the same program. */
  stopController(): Promise<void>;
  /** Stops everything, and unregisters its webhooks if the API server is still there. */
  stop(): Promise<void>;
}

/** The operators of other kinds of job. Their CRDs are installed before the schedulers, and they start after. */
export interface Operators {
  install(): Promise<void>;
  /** `volcano` says whether the real one is there to schedule their gangs. */
  start(volcano: boolean): Promise<void>;
  /** Programs need none: they end with the workspace. */
  stop?(): Promise<void>;
}
