// A job with several workloads, such as a Deployment, shown as one.

import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { formatNumber, listed, plural } from '@/lib/model/common/words';
import { countAll, COUNTED_STATES } from '@/lib/model/vocabulary';
import type { Workload } from '@/lib/model/workloads/workload';
import { WorkloadStateBadge } from './state-badge';

type Replicas = NonNullable<Workload['replicas']>;

/** Its pod's name where it has just one, and otherwise its Workload's. */
export function replicaName({ owner, topOwner, name }: Workload): string {
  return owner && owner.uid !== topOwner?.uid ? owner.name : name;
}

/** "5 replicas: 4 admitted and 1 pending". */
export function describeReplicas({ counts }: Replicas): string {
  const parts = (['admitted', 'reserved', 'pending', 'suspended'] as const)
    .filter((state) => counts[state] > 0)
    .map((state) => `${formatNumber(counts[state])} ${state}`);
  return `${plural(countAll(counts), 'replica')}: ${listed(parts, parts.length)}`;
}

/** The state of its replicas where they all have the same, and otherwise how many are admitted. */
export function JobStateBadge({ workload }: { workload: Workload }): ReactNode {
  const { replicas } = workload;
  if (!replicas) return <WorkloadStateBadge workload={workload} />;
  const all = countAll(replicas.counts);
  const state = COUNTED_STATES.find((one) => replicas.counts[one] === all);
  if (state) return <WorkloadStateBadge workload={{ ...workload, state }} />;
  return (
    <span title={describeReplicas(replicas)} className="flex">
      <Badge tone="amber" mark="dot">
        {formatNumber(replicas.counts.admitted)} of {formatNumber(all)}
        <span className="sr-only"> admitted</span>
      </Badge>
    </span>
  );
}
