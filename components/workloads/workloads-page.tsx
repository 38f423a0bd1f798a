'use client';

import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ExportButton } from '@/components/ui/export-button';
import { Menu } from '@/components/ui/menu';
import { PageHeader } from '@/components/ui/page-header';
import { Tabs } from '@/components/ui/tabs';
import { useCanAct, useSession } from '@/lib/client/queries';
import { useUrlState } from '@/lib/client/url-state';
import { filterOf, useFacets } from '@/lib/client/workloads';
import { apiPaths } from '@/lib/paths';
import { RunsUnderWay } from './actions/run-progress';
import { useWorkItems } from './actions/use-work-items';
import { SuspendedSets } from './suspended-sets';
import { UnqueuedJobs } from './unqueued-jobs';
import { WorkloadFilters } from './workload-filters';
import { WorkloadGroups } from './workload-groups';
import { PastWorkloadList, WorkloadList } from './workload-list';

export function WorkloadsPage(): ReactNode {
  const [parameters] = useUrlState();
  const filter = filterOf(parameters);
  const cluster = parameters.get('cluster') ?? undefined;
  const facets = useFacets(cluster);
  const tenant = useSession()?.tenant;
  // Groups, exports and actions cover only live work, so they would not match this list.
  const past = parameters.get('past') === 'true';
  const canAct = useCanAct() && !tenant && !past;
  const itemsFor = useWorkItems();
  const shared = { filter, cluster, canAct };
  const actions = (
    <div className="flex gap-1.5">
      <ExportButton
        name="workloads"
        url={apiPaths.workloadsCsv({ ...filter, cluster, sort: parameters.get('sort') ?? undefined })}
      />
      {canAct && (
        <Menu
          groups={[itemsFor({ filter, cluster })]}
          trigger={
            <Button>
              Act on all that match
              <ChevronDown aria-hidden className="text-dim -mr-1 size-3.5" />
            </Button>
          }
        />
      )}
    </div>
  );
  return (
    <>
      <PageHeader title="Workloads" actions={!past && actions}>
        Every job, and why it waits
      </PageHeader>
      {canAct && <RunsUnderWay />}
      {/* On a phone it would push what a search finds down the screen. */}
      <div className={clsx('empty:hidden', filter.q && 'max-sm:hidden')}>
        <SuspendedSets cluster={cluster} canAct={canAct} />
      </div>
      <WorkloadFilters filter={filter} facets={facets} />
      <UnqueuedJobs filter={filter} cluster={cluster} />
      <Card className="relative">
        <Tabs
          label="Views of the workloads"
          tabs={
            past
              ? [{ value: 'list', label: 'List', content: <PastWorkloadList {...shared} /> }]
              : [
                  { value: 'list', label: 'List', content: <WorkloadList {...shared} /> },
                  {
                    value: 'groups',
                    label: 'Groups',
                    content: <WorkloadGroups {...shared} facets={facets} />,
                  },
                ]
          }
        />
      </Card>
    </>
  );
}
