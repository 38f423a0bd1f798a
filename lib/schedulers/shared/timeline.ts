import type { Milestone } from '@/lib/model/workloads/workload-detail';

type Kind = Milestone['kind'];

/** Where each kind lies in the round that work makes, once or many times. A run can end in three ways. */
const PLACES: Record<Kind, number> = {
  reserved: 0,
  admitted: 1,
  running: 2,
  evicted: 3,
  suspended: 3,
  finished: 3,
  submitted: 4,
  requeued: 4,
};
const ROUND = 5;

/** Conditions have whole seconds, so an event's fraction of a second cannot be compared with them. */
export function secondOf({ at }: Milestone): number {
  return at ? Math.floor(Date.parse(at) / 1000) : -Infinity;
}

/** Each of one second's milestones as many steps before `next` as the round has it. */
function leadingUpTo(next: number, tied: Milestone[]): Milestone[] {
  const stepsBefore = (one: Milestone): number => {
    if (one.kind === 'finished') return -1;
    const laterRounds = tied.slice(tied.indexOf(one) + 1).filter(({ kind }) => kind === one.kind).length;
    return ((next - 1 - PLACES[one.kind] + ROUND) % ROUND) + laterRounds * ROUND;
  };
  return tied.toSorted((a, b) => stepsBefore(b) - stepsBefore(a));
}

/**
 * Oldest first, after `submitted` and those without a time. Ties are settled backwards from `latest`, the step that
 * the work is at now, because a cluster forgets the earlier steps first.
 */
export function inOrder(milestones: Milestone[], latest: Kind = 'finished'): Milestone[] {
  const isDated = ({ kind, at }: Milestone): boolean => kind !== 'submitted' && at !== undefined;
  const dated = milestones.filter(isDated);
  const ordered: Milestone[] = [];
  for (const second of [...new Set(dated.map(secondOf))].sort((a, b) => b - a)) {
    const [next] = ordered;
    const tied = dated.filter((one) => secondOf(one) === second);
    ordered.unshift(...leadingUpTo(next ? PLACES[next.kind] : PLACES[latest] + 1, tied));
  }
  return [...milestones.filter((one) => !isDated(one)), ...ordered];
}
