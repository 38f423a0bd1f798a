import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { Tone } from '@/components/ui/tone';
import { capitalize } from '@/lib/client/format';
import type { WorkState } from '@/lib/model/vocabulary';
import type { Workload } from '@/lib/model/workload';

const TONES: Record<WorkState, Tone> = {
  pending: 'amber',
  reserved: 'blue',
  admitted: 'green',
  suspended: 'violet',
  succeeded: 'grey',
  failed: 'red',
};

export function WorkloadStateBadge({ workload: { state } }: { workload: Workload }): ReactNode {
  return (
    <Badge tone={TONES[state]} mark="dot">
      {capitalize(state)}
    </Badge>
  );
}
