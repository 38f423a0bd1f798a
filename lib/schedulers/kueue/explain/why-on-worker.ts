import type { Placement } from '@/lib/model/queues/worker';
import type { Why } from '@/lib/model/workloads/workload';

/** For work that a MultiKueue manager has sent to a worker. `because` ends the sentence about an eviction. */
export function whyOnWorker(placement: Placement | undefined, because: string): Why | undefined {
  if (!placement || placement.phase === 'ran') return undefined;
  const { phase, message, workerLost } = placement;
  if (phase === 'draining')
    return { code: 'evicting', message: `It is ${message}${workerLost ? '' : because}.` };
  if (phase === 'offered')
    return { code: 'waitingForCheck', message: `It is ${message}, and no worker has admitted it yet.` };
  return workerLost ? { code: 'workerLost', message: `It was ${message}.` } : undefined;
}
