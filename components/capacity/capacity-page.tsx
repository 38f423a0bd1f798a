'use client';

import { Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasNoScheduler, NoScheduler } from '@/components/queues/no-scheduler';
import { ClusterChoice } from '@/components/shell/cluster-choice';
import { ButtonLink } from '@/components/ui/button';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { SkeletonRows } from '@/components/ui/skeleton';
import { useView } from '@/lib/client/live';
import { useUrlState } from '@/lib/client/url-state';
import type { CapacityPool } from '@/lib/model/quota/capacity';
import { paths } from '@/lib/paths';
import { PoolCard } from './pool-card';

export function CapacityPage(): ReactNode {
  const { data, problem } = useView('capacity', { cluster: useUrlState()[0].get('cluster') ?? undefined });
  const sources = data?.sources ?? [];
  const several = sources.some(({ cluster }) => cluster !== sources[0]?.cluster);
  const placeOf = ({ scheduler, cluster }: CapacityPool): string =>
    `${sources.find((source) => source.scheduler === scheduler)?.title}${several ? ` in ${cluster}` : ''}`;
  const actions = (
    <div className="flex items-center gap-2">
      <ClusterChoice />
      <ButtonLink href={paths.quota()}>Quota</ButtonLink>
    </div>
  );
  return (
    <>
      <PageHeader title="Capacity" actions={actions}>
        The quota that is promised, beside what the nodes can allocate
      </PageHeader>
      {problem && <ProblemCallout title="Could not show the capacity" problem={problem} />}
      {data?.unknown.map(({ cluster, message }) => (
        <Callout key={cluster} tone="amber" title={several ? `${cluster}:` : undefined}>
          {message}
        </Callout>
      ))}
      {!data && !problem && (
        <Card>
          <SkeletonRows label="Loading the capacity" />
        </Card>
      )}
      {data?.pools.length === 0 && data.unknown.length === 0 && (
        <Card>
          {hasNoScheduler(sources) ? (
            <NoScheduler sources={sources} />
          ) : (
            <EmptyState icon={Server} title="No flavor is known">
              Each flavor appears here with its nodes, once it and all the queues can be read.
            </EmptyState>
          )}
        </Card>
      )}
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        {data?.pools.map((pool) => (
          <PoolCard
            key={`${pool.cluster} ${pool.scheduler} ${pool.flavor}`}
            pool={pool}
            place={placeOf(pool)}
          />
        ))}
      </div>
    </>
  );
}
