'use client';

import { CircleAlert, SearchX } from 'lucide-react';
import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { ActionButtons } from '@/components/actions/action-buttons';
import { NotifyOfJob } from '@/components/notifications/notify-button';
import { Breadcrumbs } from '@/components/ui/breadcrumbs';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { SkeletonRows } from '@/components/ui/skeleton';
import { useWorkItems } from '@/components/workloads/actions/use-work-items';
import { JobStateBadge, replicaName } from '@/components/workloads/replicas';
import { clusterLabel } from '@/lib/client/format';
import { useView } from '@/lib/client/live';
import { useCanAct, useSession } from '@/lib/client/queries';
import { useUrlState } from '@/lib/client/url-state';
import { useDeletedWorkload } from '@/lib/client/workloads';
import { shownAs } from '@/lib/model/records';
import { isUnfinished } from '@/lib/model/vocabulary';
import type { WorkloadDetail } from '@/lib/model/workloads/workload-detail';
import { paths } from '@/lib/paths';
import { GoneWorkload, useLastSeen } from './gone-workload';
import { WorkloadBody } from './workload-body';

const DeletedWorkload = dynamic(async () => (await import('./deleted-workload')).DeletedWorkload, {
  ssr: false,
});

function WorkloadHeader({ workload }: { workload: WorkloadDetail }): ReactNode {
  const { namespace, cluster, actions } = workload;
  const { kind, name } = shownAs(workload);
  const items = useWorkItems()({ workloads: [workload], offersReplica: true }, actions);
  const tenant = useSession()?.tenant;
  // A tenant is shown buttons only on work that they have been given rights over.
  const canAct = useCanAct() && (!tenant || actions.suspend.allowed || actions.resume.allowed);
  const crumbs = [
    { label: 'Workloads', href: paths.workloads() },
    { label: namespace, href: paths.workloads({ namespace }) },
  ];
  return (
    <div>
      <Breadcrumbs above={crumbs} current={name} />
      <PageHeader
        title={name}
        badge={
          <span role="status" aria-label="State" className="flex">
            <JobStateBadge workload={workload} />
          </span>
        }
        actions={
          !workload.deletedAt && (
            <div className="flex flex-wrap items-center gap-2">
              {isUnfinished(workload.state) && <NotifyOfJob workload={workload} />}
              {canAct && <ActionButtons items={items} />}
            </div>
          )
        }
      >
        {kind} in {namespace}, on {clusterLabel(cluster)}
        {workload.replicas && `. This page is about its ${workload.state} replica ${replicaName(workload)}`}
      </PageHeader>
    </div>
  );
}

export function WorkloadPage({ uid }: { uid: string }): ReactNode {
  const [parameters] = useUrlState();
  const ref = { uid, cluster: parameters.get('cluster') ?? undefined };
  const { data, problem: streamProblem } = useView('workload', ref);
  const past = useDeletedWorkload(ref, streamProblem !== undefined);
  const lastSeen = useLastSeen(uid, data?.workload);
  if (past.answer?.workload.deletedAt)
    return (
      <>
        <WorkloadHeader workload={past.answer.workload} />
        <DeletedWorkload answer={past.answer} deletedAt={past.answer.workload.deletedAt} />
      </>
    );
  if (lastSeen && streamProblem?.code === 'notFound') return <GoneWorkload workload={lastSeen} />;
  const problem = past.asking ? undefined : (past.problem ?? streamProblem);
  if (problem) {
    const missing = problem.code === 'notFound';
    return (
      <EmptyState
        icon={missing ? SearchX : CircleAlert}
        heading="h1"
        title={missing ? 'There is no such workload' : 'Could not show the workload'}
        action={<ButtonLink href={paths.workloads()}>See all workloads</ButtonLink>}
      >
        {problem.detail}
      </EmptyState>
    );
  }
  return data ? (
    <>
      <WorkloadHeader workload={data.workload} />
      <WorkloadBody key={uid} workload={data.workload} />
    </>
  ) : (
    <>
      <PageHeader title="Workload" />
      <Card>
        <SkeletonRows label="Loading the workload" />
      </Card>
    </>
  );
}
