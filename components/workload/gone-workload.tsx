import { type ReactNode, useState } from 'react';
import { Breadcrumbs } from '@/components/ui/breadcrumbs';
import { ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { PageHeader } from '@/components/ui/page-header';
import { clusterLabel } from '@/lib/client/format';
import { shownAs } from '@/lib/model/records';
import type { WorkloadDetail } from '@/lib/model/workloads/workload-detail';
import { paths } from '@/lib/paths';

/** The workload `uid` as the page last had it. The stream drops it once it is deleted. */
export function useLastSeen(uid: string, workload: WorkloadDetail | undefined): WorkloadDetail | undefined {
  const [last, setLast] = useState(workload);
  if (workload && workload !== last) setLast(workload);
  return last?.uid === uid ? last : undefined;
}

/** For a workload that went while its page was open, where the ledger has no record of it, or none yet. */
export function GoneWorkload({ workload }: { workload: WorkloadDetail }): ReactNode {
  const { namespace, cluster } = workload;
  const { kind, name } = shownAs(workload);
  const crumbs = [
    { label: 'Workloads', href: paths.workloads() },
    { label: namespace, href: paths.workloads({ namespace }) },
  ];
  return (
    <>
      <div>
        <Breadcrumbs above={crumbs} current={name} />
        <PageHeader
          title={name}
          actions={
            <ButtonLink href={paths.workloads({ namespace })}>See the namespace’s workloads</ButtonLink>
          }
        >
          {kind} in {namespace}, on {clusterLabel(cluster)}
        </PageHeader>
      </div>
      <Callout tone="grey" role="status" title="This workload is gone.">
        It was deleted while this page was open, or you may no longer see it.
      </Callout>
    </>
  );
}
