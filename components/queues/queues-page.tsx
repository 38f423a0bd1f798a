'use client';

import clsx from 'clsx';
import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { CreateQueueButton } from '@/components/quota/edit/buttons';
import { ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { PageHeader } from '@/components/ui/page-header';
import { Skeleton, SkeletonRows } from '@/components/ui/skeleton';
import { inClusters } from '@/lib/client/cluster-filter';
import { clusterLabel } from '@/lib/client/format';
import { useView } from '@/lib/client/live';
import { useSession } from '@/lib/client/queries';
import { isFiltering, readFilter } from '@/lib/client/queue-filter';
import { useUrlState } from '@/lib/client/url-state';
import type { Source } from '@/lib/model/common/schemas';
import { listed } from '@/lib/model/common/words';
import { NoQueues } from './no-queues';
import { QueueBrowser } from './queue-browser';
import { Totals, TotalsSkeleton } from './totals';

const NeedsAttention = dynamic(
  async () => (await import('@/components/attention/needs-attention')).NeedsAttention,
  { ssr: false },
);

/** "Kueue in prod. Volcano is not installed." */
function describe(sources: Source[]): string {
  const distinct = (values: string[]): string[] => [...new Set(values)];
  const present = distinct(sources.filter(({ status }) => status !== 'absent').map(({ title }) => title));
  const absent = distinct(sources.map(({ title }) => title)).filter((title) => !present.includes(title));
  const clusters = listed(distinct(sources.map(({ cluster }) => clusterLabel(cluster))));
  if (present.length === 0) return `In ${clusters}`;
  return [`${listed(present)} in ${clusters}`, ...absent.map((title) => `${title} is not installed`)].join(
    ' · ',
  );
}

export function QueuesPage(): ReactNode {
  const { data: list, problem } = useView('queues');
  const known = useSession()?.clusters ?? [];
  const filter = readFilter(useUrlState()[0]);
  const clusters = filter.cluster.filter((name) => known.includes(name));
  const attention = useView('attention', { cluster: clusters.length === 1 ? clusters[0] : undefined });
  // On a phone the overview would push what a search finds off the screen.
  const overview = clsx('space-y-4 empty:hidden', isFiltering({ ...filter, cluster: [] }) && 'max-sm:hidden');
  return (
    <>
      <PageHeader title="Queues" actions={<CreateQueueButton />}>
        {list ? describe(list.sources) : '\u00a0'}
      </PageHeader>
      {problem && <ProblemCallout title="Could not list the queues" problem={problem} />}
      {!list && !problem && (
        <>
          <TotalsSkeleton />
          <Skeleton className="mb-3 h-8 w-64" />
          <Card>
            <SkeletonRows label="Loading queues" />
          </Card>
        </>
      )}
      <div className={overview}>
        {list && list.queues.length > 0 && <Totals list={inClusters(list, clusters)} />}
        {list && attention.problem && (
          <ProblemCallout title="Could not tell what needs attention" problem={attention.problem} />
        )}
        {attention.data && attention.data.total > 0 && <NeedsAttention {...attention.data} />}
      </div>
      {list?.queues.length === 0 && (
        <Card>
          <NoQueues sources={list.sources} />
        </Card>
      )}
      {list && list.queues.length > 0 && <QueueBrowser list={list} />}
    </>
  );
}
