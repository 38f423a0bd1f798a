'use client';

import Link from 'next/link';
import type { ReactNode } from 'react';
import { ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { Entry, EntryList } from '@/components/ui/entry-list';
import { PageHeader } from '@/components/ui/page-header';
import { SkeletonRows } from '@/components/ui/skeleton';
import { countsBeside } from '@/lib/client/cluster-filter';
import { useView } from '@/lib/client/live';
import type { Source } from '@/lib/model/common/schemas';
import { formatNumber, listed, plural } from '@/lib/model/common/words';
import type { Worker } from '@/lib/model/queues/worker';
import { countAll } from '@/lib/model/vocabulary';
import { paths } from '@/lib/paths';
import { SourceBadge } from './source-badge';
import { WorkerEntries } from './workers';

function SourceEntry({ source }: { source: Source }): ReactNode {
  const { cluster, scheduler, title, release, status, since, message } = source;
  const { queues = [], totals = [] } = useView('queues').data ?? {};
  const isOurs = (one: { cluster: string; scheduler: string }): boolean =>
    one.cluster === cluster && one.scheduler === scheduler;
  const total = totals.find(isOurs);
  const counts = total && countsBeside(total, []);
  const copies = Object.entries(total?.copies ?? {}).map(
    ([manager, part]) => `${formatNumber(countAll(part))} sent by ${manager}`,
  );
  const heading = (
    <>
      <span className="font-medium">{title}</span> <SourceBadge source={source} />{' '}
      <span className="text-dim text-xs">{release}</span>
    </>
  );
  return (
    <Entry heading={heading} time={status === 'absent' ? undefined : since} lasting>
      {status !== 'absent' && message && <p className="text-ink">{message}</p>}
      {counts && (
        <p className="text-dim tabular-nums">
          <Link href={paths.queues({ cluster })} prefetch={false} className="link">
            {plural(queues.filter(isOurs).length, 'queue')}
          </Link>{' '}
          · {formatNumber(counts.pending)} pending · {formatNumber(counts.admitted)} admitted
          {copies.length > 0 && `, with ${listed(copies)}`}
        </p>
      )}
    </Entry>
  );
}

function ClusterCard({
  name,
  sources,
  workers,
}: {
  name: string;
  sources: Source[];
  workers: Worker[];
}): ReactNode {
  return (
    <Card title={name}>
      <EntryList label="Schedulers">
        {sources.map((source) => (
          <SourceEntry key={source.scheduler} source={source} />
        ))}
      </EntryList>
      {workers.length > 0 && (
        <>
          <h3 className="bg-subtle text-soft flex min-h-9 items-center border-y px-4 text-xs font-medium">
            Worker clusters{sources.some(({ status }) => status === 'stale') && ', as last heard'}
          </h3>
          <WorkerEntries workers={workers} />
        </>
      )}
    </Card>
  );
}

export function ClustersPage(): ReactNode {
  const { data, problem } = useView('workers');
  const names = [...new Set(data?.sources.map(({ cluster }) => cluster))];
  return (
    <>
      <PageHeader title="Clusters">Where the data comes from, and where work is sent</PageHeader>
      {problem && <ProblemCallout title="Could not list the clusters" problem={problem} />}
      {!data && !problem && (
        <Card>
          <SkeletonRows label="Loading the clusters" rows={3} />
        </Card>
      )}
      {data &&
        names.map((name) => (
          <ClusterCard
            key={name}
            name={name}
            sources={data.sources.filter(({ cluster }) => cluster === name)}
            workers={data.workers.filter(({ cluster }) => cluster === name)}
          />
        ))}
    </>
  );
}
