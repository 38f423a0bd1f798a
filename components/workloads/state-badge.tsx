import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { Tone } from '@/components/ui/tone';
import { capitalize } from '@/lib/model/common/words';
import type { WorkState } from '@/lib/model/vocabulary';
import type { Workload } from '@/lib/model/workloads/workload';

const TONES: Record<WorkState, Tone> = {
  pending: 'amber',
  reserved: 'blue',
  admitted: 'green',
  suspended: 'violet',
  succeeded: 'grey',
  failed: 'red',
};

type Stated = Pick<Workload, 'state' | 'detail' | 'placement' | 'deletedAt'>;

/** The API gives work that was deleted before it ended as failed, for want of a state of its own. */
export function wasCutShort({ deletedAt, detail }: Stated): boolean {
  return deletedAt !== undefined && detail === 'Deleted';
}

export function WorkloadStateBadge({ workload }: { workload: Stated }): ReactNode {
  const { state, placement } = workload;
  if (wasCutShort(workload)) return <Badge mark="dot">Deleted</Badge>;
  // Stopped on the manager and not yet on the worker, it is neither running nor at rest.
  if (placement?.phase === 'draining')
    return (
      <Badge tone="blue" mark="spinner">
        Draining
      </Badge>
    );
  return (
    <Badge tone={TONES[state]} mark="dot">
      {capitalize(state)}
    </Badge>
  );
}
