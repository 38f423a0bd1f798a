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

export function WorkloadStateBadge({ workload: { state, placement } }: { workload: Workload }): ReactNode {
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
