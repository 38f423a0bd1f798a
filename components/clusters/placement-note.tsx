import Link from 'next/link';
import { Fragment, type ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import { capitalize, listed } from '@/lib/model/common/words';
import type { Dispatch, WorkloadRef } from '@/lib/model/queues/worker';
import { paths } from '@/lib/paths';

function LinkTo({ workload, children }: { workload: WorkloadRef; children: ReactNode }): ReactNode {
  return (
    <Link href={paths.workload(workload)} prefetch={false} className="link">
      {children}
    </Link>
  );
}

/** Where a manager offered a workload and where it runs, or whose copy it is. Nothing for any other. */
export function PlacementNote({
  workload: { placement, copyOf, copies = [] },
}: {
  workload: Dispatch;
}): ReactNode {
  if (copyOf) {
    const { cluster, uid } = copyOf;
    return (
      <Callout tone="blue" title="This is a worker's copy.">
        Its manager decides its state, and undoes changes made here.{' '}
        {cluster && uid && <LinkTo workload={{ cluster, uid }}>See the workload in {cluster}</LinkTo>}
      </Callout>
    );
  }
  if (!placement) return null;
  const { phase, message, offeredTo, workerLost } = placement;
  return (
    <Callout tone={workerLost ? 'amber' : 'blue'} title={`${capitalize(message)}.`}>
      {phase !== 'offered' && offeredTo.length > 0 && `It was offered to ${listed(offeredTo, 20)}. `}
      {phase === 'offered'
        ? 'The first worker to admit it runs it.'
        : 'Its pods and logs are in that cluster.'}
      {copies.map((copy) => (
        <Fragment key={copy.uid}>
          {' '}
          <LinkTo workload={copy}>See its copy in {copy.cluster}</LinkTo>
        </Fragment>
      ))}
    </Callout>
  );
}
