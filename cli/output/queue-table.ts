import { formatAmount } from '@/lib/client/format';
import { formatFigure } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import { COUNTED_STATES, type CountedState } from '@/lib/model/vocabulary';
import { referenceTo } from '../queue-names';
import { age } from './formats';

const NONE = '<none>';

/** `?` where it cannot be known, and `+` where there may be more than the viewer can see. */
export function countOf({ counts, countsScope }: Queue, state: CountedState): string {
  return counts ? `${counts[state]}${countsScope === 'partial' ? '+' : ''}` : '?';
}

function fullestOf({ fullestQuota: quota }: Queue): string {
  return quota
    ? `${formatFigure(quota.resource, quota.used)}/${formatAmount(quota.resource, quota.of)}`
    : NONE;
}

type Cells = Record<string, (queue: Queue) => string>;

const USUAL: Cells = {
  NAME: ({ id }) => referenceTo(id),
  STATE: ({ state }) => state,
  ...Object.fromEntries(
    COUNTED_STATES.map((state) => [state.toUpperCase(), (queue: Queue) => countOf(queue, state)]),
  ),
  AGE: ({ createdAt }) => age(createdAt),
};

const WIDE: Cells = {
  PARENT: ({ parent }) => (parent ? referenceTo(parent) : NONE),
  COHORT: ({ cohort }) => cohort ?? NONE,
  FULLEST: fullestOf,
  'STOPPED-BY': ({ stoppedBy }) => stoppedBy?.by ?? NONE,
  DETAIL: ({ progress, stoppedBy, state, cause, warnings }) =>
    [progress?.message, stoppedBy?.reason, state === 'inactive' && cause, warnings[0]?.message]
      .filter(Boolean)
      .join('; ') || NONE,
};

export function queueColumns({ wide, clusters }: { wide: boolean; clusters: boolean }): {
  heading: string[];
  row(queue: Queue): string[];
} {
  const cells: Cells = {
    ...(clusters && { CLUSTER: ({ cluster }) => cluster }),
    ...USUAL,
    ...(wide && WIDE),
  };
  return { heading: Object.keys(cells), row: (queue) => Object.values(cells).map((cell) => cell(queue)) };
}
