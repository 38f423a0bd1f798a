import type { Milestone } from '@/lib/model/workloads/workload-detail';

// A condition and the event about it are stamped separately.
const SAME_MOMENT_MS = 2_000;

/** Oldest first, each once. Of two in the same second the earlier given comes first; one without a time, after `submitted`. */
export function timelineOf(createdAt: string, milestones: Milestone[]): Milestone[] {
  const timeOf = ({ at = createdAt }: Milestone): number => Date.parse(at);
  const distinct = milestones.filter(
    (one, index) =>
      !milestones
        .slice(0, index)
        .some((other) => other.kind === one.kind && Math.abs(timeOf(other) - timeOf(one)) < SAME_MOMENT_MS),
  );
  return [{ kind: 'submitted', at: createdAt }, ...distinct.sort((a, b) => timeOf(a) - timeOf(b))];
}
