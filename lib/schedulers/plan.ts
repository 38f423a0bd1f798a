import type { KubeObject, ObjectAddress, Resource } from '@/lib/kube/types';
import type { Follower, Offer } from '@/lib/model/actions/action';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import type { Notice } from '@/lib/model/common/schemas';
import type { WorkOwner, WorkRecord } from '@/lib/model/records';
import type { Consent, Effect, IfBusy, RecordedAction, Switches } from '@/lib/model/vocabulary';

/** What someone wants of one queue. */
export interface Intent {
  action: RecordedAction;
  /** For `restore`. */
  restoreTo?: Switches | undefined;
  reason?: string | undefined;
  ifBusy: IfBusy;
  consent: readonly Consent[];
  /** The ids of the queues that get the same action in one batch. */
  alongWith?: ReadonlySet<string> | undefined;
  /** The action is a step of a QueueStop, so other active stops do not block it. */
  forStop?: boolean;
  /** For the close of a delete that waits: it comes only once the `backlog` has started. */
  afterBacklog?: boolean;
}

/** Makes a patch conditional on the part of the object that the plan relied on, across all replicas. */
export interface Guard {
  resourceVersion: string;
  /** Called if the object has changed since: is the patch still right, no longer needed, or in conflict? */
  check(current: KubeObject): 'apply' | 'skip' | 'changed';
}

interface Addressed {
  address: ObjectAddress;
  /** The UID of work that this write stops, and that a later Open should resume. */
  stops?: string;
}

type OwnerType = Pick<WorkOwner, 'apiVersion' | 'kind'>;

export type Write =
  | (Addressed & { verb: 'patch'; resource: Resource | OwnerType; uid: string; patch: object; guard?: Guard })
  | (Addressed & { verb: 'create'; resource: Resource; object: { metadata: object } })
  /** Creates an object that asks a controller for something. It is withdrawn if none takes it in time. */
  | (Addressed & { verb: 'request'; resource: Resource; object: { metadata: object } })
  | (Addressed & {
      verb: 'delete';
      resource: Resource | OwnerType;
      uid: string;
    });

/** Writes that may go out together, and how to see that they have had their effect. */
export interface Stage {
  /** In the imperative: "Abort 12 jobs". */
  description: string;
  writes: Write[];
  /** How much is still awaited. The next stage starts at 0; the action fails when this stops falling. */
  remaining(written: KubeObject[], allSkipped: boolean): number;
  /** Each write waits for the answer to the one before. */
  inOrder?: boolean;
  /** The message to show when waiting for this stage times out. */
  silence?(): string;
  /** The later stages are provisional: plan again once this one finishes. */
  replan?: boolean;
  /** Its writes only make sense after the earlier stages, so a dry run would mislead. */
  skipDryRun?: boolean;
  /** Stages that get round a refusal of this one, if there are any. */
  onRefusal?(message: string): Stage[] | undefined;
}

export interface AffectedRecord {
  work: WorkRecord;
  effect: Effect;
  /** The viewer may not see it, so it is only counted. */
  unnamed?: boolean;
}

export interface Warning extends Notice {
  /** Set where the message names work: the same warning for a viewer who may not see all of that. */
  namingOnly?(mayName: (work: WorkRecord) => boolean): Notice;
}

/** What an action would do to the cluster as it is now. Making one changes nothing. */
export interface Plan {
  /** The queue's own switches afterwards. */
  target: Switches;
  summary: string;
  affected: AffectedRecord[];
  followers: Follower[];
  warnings: Warning[];
  offers: Offer[];
  stages: Stage[];
  takenAlong?: ActionRecord['takenAlong'];
  /** Earlier records whose side effects this plan puts back. */
  restores?: string[];
}

export interface Refusal {
  reason: string;
  /** There is nothing to do. The button is off, but a request is answered `unchanged`. */
  redundant?: boolean;
  /** The same action on these queues would lift the refusal, so a batch that includes them may go on. */
  liftedBy?: string[];
}
