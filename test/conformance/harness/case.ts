import type { OperatorName } from '@/sandbox/operators/real';
import type { CaseContext } from './context';
import type { Release } from './releases';

/** What only the sandbox can give, with the reason that a user's cluster cannot. */
export const NEEDS = {
  nodes: 'it plays the nodes',
  controller: 'it stops the controller',
  settings: 'it configures the scheduler',
  'shared-objects': 'it touches objects that it did not make',
};

export interface Case {
  /** Names its recordings, and selects it with `-t`. */
  id: string;
  title: string;
  /** The releases that it applies to. Each needs a recording, unless the release cannot run. */
  releases: Release[];
  /** Why it has no recording. */
  unrecorded?: string;
  needs?: (keyof typeof NEEDS)[];
  /** Why only the real programs run it. Its recording is still required. */
  realOnly?: string | undefined;
  /** Whose controller, or at least whose CRDs, a real run needs. */
  operator?: OperatorName | undefined;
  /** For a case in which the real program races with itself: the share of its checkpoints that a run must repeat. */
  repeats?: number;
  /** Runs by itself, after the others. */
  alone?: boolean;
  run(t: CaseContext): Promise<void>;
}

export function defineCase(definition: Case): Case {
  if (definition.releases.length === 0) throw new Error(`The case ${definition.id} names no release.`);
  return definition;
}
