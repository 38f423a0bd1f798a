import type { RawCondition } from '@/lib/kube/lenient';
import { GROUP } from '../resources';

/** A MultiKueue manager sets this label on everything that it creates in a worker cluster. */
export const ORIGIN_LABEL = `${GROUP}/multikueue-origin`;

/** What a manager's Workload says of its workers. */
export interface DispatchFacts {
  worker: string | undefined;
  offeredTo: string[];
  /** Admitted, and told to stop. Kueue frees its quota once the job reports no active pods. */
  leaving: boolean;
}

interface Raw {
  active: boolean | undefined;
  clusterName?: string | undefined;
  nominatedClusterNames: string[];
}

/** Undefined for most work. `leaving` is also set for local work; only its queue tells whether it was dispatched. */
export function readDispatch(
  { active, clusterName, nominatedClusterNames }: Raw,
  holding: (type: string) => RawCondition | undefined,
): DispatchFacts | undefined {
  const finished = holding('Finished');
  if (!finished && !holding('QuotaReserved')) return undefined;
  const leaving = !finished && Boolean(holding('Admitted') && (active === false || holding('Evicted')));
  if (!clusterName && nominatedClusterNames.length === 0 && !leaving) return undefined;
  return { worker: clusterName || undefined, offeredTo: nominatedClusterNames, leaving };
}

/** Kueue clears the offers when a worker takes the work, and the worker's name as soon as it is evicted. */
export function withMemory(facts: DispatchFacts, before: DispatchFacts | undefined): DispatchFacts {
  if (!before) return facts;
  return {
    ...facts,
    worker: facts.worker ?? (facts.leaving ? before.worker : undefined),
    offeredTo: facts.offeredTo.length > 0 ? facts.offeredTo : before.offeredTo,
  };
}
