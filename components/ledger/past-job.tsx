import type { ReactNode } from 'react';
import { WorkloadName } from '@/components/workloads/cells';
import type { PastJob } from '@/lib/model/ledger/usage';
import { queueLabel } from '@/lib/model/queues/queue-id';

/** A job's name, which leads to its page also after it has been deleted. */
export function PastJobLink({ job, withQueue }: { job: PastJob; withQueue?: boolean }): ReactNode {
  const { uid, name, kind, namespace, user, queue, grantedBy = queue } = job;
  return (
    <WorkloadName uid={uid} name={name}>
      {kind} in {namespace}
      {withQueue && ` · queue ${queueLabel(grantedBy)}`}
      {user && ` · by ${user}`}
    </WorkloadName>
  );
}
