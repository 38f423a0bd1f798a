import { Network } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import type { Placement, WorkloadRef } from '@/lib/model/queues/worker';
import { paths } from '@/lib/paths';

const TENSES: Record<Placement['phase'], string> = {
  offered: 'will be',
  running: 'are',
  draining: 'are',
  ran: 'were',
};

interface Props {
  tab: 'pods' | 'logs';
  placement: Placement;
  copies: WorkloadRef[] | undefined;
}

/** In place of the pods or logs of work that a manager has sent to another cluster. */
export function OnWorker({ tab, placement: { phase, worker, workerLost }, copies = [] }: Props): ReactNode {
  const links = copies.map((copy) => (
    <ButtonLink key={copy.uid} href={paths.workload(copy, { tab })}>
      See the {tab} in {copy.cluster}
    </ButtonLink>
  ));
  return (
    <EmptyState
      icon={Network}
      title={`Its ${tab} ${TENSES[phase]} on ${worker ? `the worker ${worker}` : 'a worker'}`}
      action={links.length > 0 && <div className="flex flex-wrap justify-center gap-2">{links}</div>}
    >
      This cluster only dispatches the job. {workerLost && 'It cannot reach that worker now. '}
      {phase === 'offered' && 'No worker has admitted it yet.'}
      {phase === 'ran' && links.length === 0 && 'Sluice sees no copy of it there now.'}
      {(phase === 'running' || phase === 'draining') &&
        links.length === 0 &&
        'Sluice sees no copy of it there. Use kubectl on the worker, or start Sluice with its --context too.'}
    </EmptyState>
  );
}
