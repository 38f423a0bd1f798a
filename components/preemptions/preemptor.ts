import type { Preemption } from '@/lib/model/ledger/preemptions';
import type { PastJob } from '@/lib/model/ledger/usage';
import { queueLabel } from '@/lib/model/queues/queue-id';

type Preemptor = Preemption['by'];

export function isNamed(by: Preemptor): by is PastJob {
  return by?.uid !== undefined && by.name !== undefined;
}

/** The queue whose quota it holds, where the viewer may know. */
export function grantorOf(job: Preemptor): string | undefined {
  return job?.grantedBy ?? job?.queue;
}

/** For a preemptor that has no name: the scheduler gives none, the ledger never saw it, or it is another tenant's. */
export function describeUnnamed(by: Preemptor): string {
  if (!by) return 'a job that the scheduler does not name';
  const queue = grantorOf(by);
  const job = by.uid ? 'a job that was not recorded' : 'a job that you may not see';
  return queue ? `${job}, in queue ${queueLabel(queue)}` : job;
}
