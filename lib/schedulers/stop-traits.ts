import type { Right } from '@/lib/kube/access';
import type { StopAction } from '@/lib/model/stops/vocabulary';
import type { Consent } from '@/lib/model/vocabulary';

/** One queue, or with no name every queue of a kind. */
export interface StopScope {
  prefix: string;
  namespace?: string | undefined;
  name?: string | undefined;
}

export type StopStep = StopAction | 'delete';

/** What a QueueStop has to know of a scheduler. */
export interface StopTraits {
  /** The first part of an id, by the kind's name in kubectl. */
  prefixes: Record<string, string>;
  /** A drain also refuses submissions. */
  drainCloses: boolean;
  /** Every permission that the step or its undo could need, whatever work the queue holds by then. */
  rights(
    scope: StopScope,
    step: StopStep,
    context: { consent: readonly Consent[]; commandNamespace: string },
  ): Right[];
}
