'use client';

import { CircleDashed, Gauge, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { hasNoScheduler, NoScheduler } from '@/components/queues/no-scheduler';
import { ClusterChoice } from '@/components/shell/cluster-choice';
import { Button, ButtonLink } from '@/components/ui/button';
import { ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { SearchField } from '@/components/ui/search-field';
import { Segmented } from '@/components/ui/segmented';
import { SkeletonRows } from '@/components/ui/skeleton';
import { useView } from '@/lib/client/live';
import { useSession } from '@/lib/client/queries';
import { useUrlState } from '@/lib/client/url-state';
import { LIMITS } from '@/lib/model/common/limits';
import { formatNumber } from '@/lib/model/common/words';
import type { QuotaTrees } from '@/lib/model/queues/quota-tree';
import { paths } from '@/lib/paths';
import { CreateQueueButton } from './edit/buttons';
import { QuotaLegend } from './quota-bar';
import { QuotaTable } from './quota-table';
import { resourceOptions } from './resource-options';

const PAGE = 100;

function NoQuota({ trees: { resources, sources } }: { trees: QuotaTrees }): ReactNode {
  const [, updateUrl] = useUrlState();
  if (resources.length > 0) {
    const clear = (
      <Button onClick={() => updateUrl({ q: undefined, resource: undefined })}>Clear filters</Button>
    );
    return (
      <EmptyState icon={SearchX} title="No quota matches" action={clear}>
        No queue, cohort or flavor of that name has quota of this resource.
      </EmptyState>
    );
  }
  if (hasNoScheduler(sources)) return <NoScheduler sources={sources} />;
  const unread = sources.find(({ status }) => status !== 'live' && status !== 'absent');
  return unread ? (
    <EmptyState icon={CircleDashed} title="The quota is not known">
      {unread.message}
    </EmptyState>
  ) : (
    <EmptyState icon={Gauge} title="No queue has quota">
      Queues appear here once they are given a share or a limit.
    </EmptyState>
  );
}

export function QuotaPage(): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const session = useSession();
  const [limit, setLimit] = useState(PAGE);
  const [resource, q, cluster] = ['resource', 'q', 'cluster'].map(
    (name) => parameters.get(name) ?? undefined,
  );
  const { data: trees, problem } = useView('quota', { resource, q, cluster, limit }, { keepPrevious: true });
  return (
    <>
      <PageHeader
        title="Quota"
        actions={
          <div className="flex gap-2">
            {session && !session.tenant && <ButtonLink href={paths.capacity()}>Capacity</ButtonLink>}
            <CreateQueueButton />
          </div>
        }
      >
        Who lends and who borrows, one resource at a time
      </PageHeader>
      <div className="flex flex-wrap items-center gap-2">
        <SearchField label="Search quota" value={q ?? ''} onChange={(text) => updateUrl({ q: text })} />
        {trees && trees.resources.length > 0 && (
          <Segmented
            label="Resource"
            options={resourceOptions(trees.resources)}
            value={resource ?? trees.resource ?? undefined}
            onChange={(value) => updateUrl({ resource: value })}
          />
        )}
        <ClusterChoice />
        <div className="ml-auto max-md:hidden">
          <QuotaLegend />
        </div>
      </div>
      {problem ? (
        <ProblemCallout title="Could not show the quota" problem={problem} />
      ) : (
        <Card>
          {!trees && <SkeletonRows label="Loading the quota" />}
          {trees && (trees.total > 0 ? <QuotaTable {...trees} /> : <NoQuota trees={trees} />)}
          {trees && trees.total > limit && (
            <div className="text-dim flex items-center justify-center gap-2 border-t p-1.5">
              {formatNumber(limit)} of {formatNumber(trees.total)} rows.
              {limit < LIMITS.quotaRows ? (
                <Button variant="ghost" onClick={() => setLimit(Math.min(limit * 2, LIMITS.quotaRows))}>
                  Show more
                </Button>
              ) : (
                ' Search to see the others.'
              )}
            </div>
          )}
        </Card>
      )}
    </>
  );
}
