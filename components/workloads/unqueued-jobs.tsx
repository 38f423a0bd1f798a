import Link from 'next/link';
import { type ReactNode } from 'react';
import { QueueLink } from '@/components/queues/queue-link';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { ShowMore, useShowMore } from '@/components/ui/show-more';
import { useJobSearch } from '@/lib/client/job-search';
import { useSession } from '@/lib/client/queries';
import type { Filter } from '@/lib/client/workloads';
import { plural } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { countAll } from '@/lib/model/vocabulary';
import type { FoundJob, Unqueued } from '@/lib/model/workloads/job-search';
import { paths } from '@/lib/paths';
import { jobKey, UnqueuedBadge } from './unqueued-badge';

const SHOWN_AT_FIRST = 4;

function Reason({ unqueued, cluster }: { unqueued: Unqueued; cluster: string }): ReactNode {
  const { message, nextStep, schedulerMessage, queue } = unqueued;
  return (
    <>
      <p>{message}</p>
      {nextStep && (
        <p className="text-soft">
          {nextStep} {queue && <QueueLink queue={{ id: queue, cluster }}>See {queueLabel(queue)}</QueueLink>}
        </p>
      )}
      {schedulerMessage && (
        <p className="text-soft text-xs">
          <span className="text-dim mr-1">The cluster last said</span>{' '}
          <span className="font-mono">{schedulerMessage}</span>
        </p>
      )}
    </>
  );
}

function Job({ job }: { job: FoundJob }): ReactNode {
  const several = (useSession()?.clusters.length ?? 1) > 1;
  const { cluster, kind, namespace, name, partOf, counts, unqueued } = job;
  const [uid] = job.workloads;
  const queued = countAll(counts);
  const facts = [
    `${kind} in ${namespace}${several ? `, on ${cluster}` : ''}`,
    unqueued?.pods && kind !== 'Pod' && `${plural(unqueued.pods, 'pod')} waiting`,
    unqueued && queued > 0 && `${plural(queued, 'workload')} besides`,
  ];
  return (
    <li className="space-y-1 px-4 py-3 wrap-anywhere">
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
        <h3 className="font-medium">{name}</h3>{' '}
        <span className="text-dim grow text-xs">{facts.filter(Boolean).join(' · ')}</span>{' '}
        {unqueued && <UnqueuedBadge unqueued={unqueued} />}
      </div>
      {unqueued && <Reason unqueued={unqueued} cluster={cluster} />}
      {!unqueued && uid && (
        <p>
          It belongs to{' '}
          <Link href={paths.workload({ uid })} prefetch={false} className="link">
            {partOf ? `the ${partOf.kind} ${partOf.name}` : 'this workload'}
          </Link>
          .
        </p>
      )}
    </li>
  );
}

/** What a search finds beyond the list: jobs that have no workload, and a pod by its whole name. */
export function UnqueuedJobs({
  filter,
  cluster,
}: {
  filter: Filter;
  cluster: string | undefined;
}): ReactNode {
  const { data, problem } = useJobSearch(filter.q, { namespace: filter.namespace, cluster });
  const more = useShowMore(SHOWN_AT_FIRST);
  const { jobs = [], unread = [] } = data ?? {};
  return (
    <>
      {problem && (
        <ProblemCallout
          title={`Could not ${data ? 'refresh the' : 'look for'} jobs that have no workload`}
          problem={problem}
        />
      )}
      {jobs.length > 0 && (
        <Card title={jobs.every(({ unqueued }) => unqueued) ? 'Jobs without a workload' : 'Jobs and pods'}>
          <ul className="divide-y">
            {jobs.slice(0, more.limit).map((job) => (
              <Job key={jobKey(job)} job={job} />
            ))}
          </ul>
          <ShowMore {...more} total={jobs.length} below />
        </Card>
      )}
      {unread.length > 0 && (
        <Callout
          tone={unread.some(({ code }) => code === 'failed') ? 'amber' : 'grey'}
          title="The search may miss jobs that have no workload."
        >
          {unread.map(({ message }) => message).join(' ')}
        </Callout>
      )}
    </>
  );
}
