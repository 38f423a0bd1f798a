import Link from 'next/link';
import type { ReactNode } from 'react';
import { ForecastNote } from '@/components/forecast/admission';
import { useQueuePath } from '@/components/queues/queue-link';
import { ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { SkeletonRows } from '@/components/ui/skeleton';
import { Elapsed } from '@/components/ui/time';
import { describeReplicas } from '@/components/workloads/replicas';
import { WorkloadStateBadge } from '@/components/workloads/state-badge';
import { formatAmounts } from '@/lib/client/format';
import { useView } from '@/lib/client/live';
import { formatNumber } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { shownAs } from '@/lib/model/records';
import type { Workload } from '@/lib/model/workloads/workload';
import { paths } from '@/lib/paths';

const SHOWN = 10;

/** Not a table row: why work waits is what a tenant came for, so it is never cut short. */
function Entry({ workload }: { workload: Workload }): ReactNode {
  const { queue, cluster, requests, why, forecast, position, positionEstimated } = workload;
  const place = position && `${positionEstimated ? 'about ' : ''}number ${formatNumber(position)} in line`;
  const queuePath = useQueuePath();
  return (
    <li className="space-y-0.5 px-4 py-2.5 wrap-anywhere">
      <div className="flex items-center gap-3">
        <Link
          href={paths.workload({ uid: workload.uid })}
          prefetch={false}
          className="hover:text-accent min-w-0 grow rounded-xs font-medium"
        >
          {shownAs(workload).name}
        </Link>
        <span className="text-dim text-xs">
          <Elapsed since={workload.waitingSince ?? workload.admittedAt ?? workload.createdAt} />
        </span>
        <WorkloadStateBadge workload={workload} />
      </div>
      {why && <p className="text-soft">{why.message}</p>}
      {forecast && <ForecastNote forecast={forecast} className="text-xs" />}
      <p className="text-dim text-xs">
        <Link href={queuePath({ id: queue, cluster })} prefetch={false} className="link">
          {queueLabel(queue)}
        </Link>
        {[workload.replicas && describeReplicas(workload.replicas), formatAmounts(requests), place].map(
          (part) => (part ? ` · ${part}` : ''),
        )}
      </p>
    </li>
  );
}

interface Props {
  title: string;
  /** The states that it lists, with commas. */
  state: string;
  /** All the viewer's own, unless given. */
  namespace: string | undefined;
  whenEmpty: string;
}

export function WorkCard({ title, state, namespace, whenEmpty }: Props): ReactNode {
  const { data, problem } = useView(
    'workloads',
    { namespace, state, collapse: 'true', limit: SHOWN },
    { keepPrevious: true },
  );
  const total = data?.matched ?? 0;
  return (
    <Card label={title} title={total > 0 ? `${title} · ${formatNumber(total)}` : title}>
      {problem && (
        <div className="p-4">
          <ProblemCallout title="Could not list the work" problem={problem} />
        </div>
      )}
      {!data && !problem && <SkeletonRows label={`Loading ${title.toLowerCase()} work`} rows={3} />}
      {data?.workloads.length === 0 && (
        <p className="text-dim px-4 py-8 text-center">
          {data.total === null ? 'The work cannot be read just now.' : whenEmpty}
        </p>
      )}
      <ul className="divide-y empty:hidden">
        {data?.workloads.map((workload) => (
          <Entry key={workload.uid} workload={workload} />
        ))}
      </ul>
      {(data?.total ?? 0) > SHOWN && (
        <p className="border-t px-4 py-2.5">
          <Link href={paths.workloads({ namespace, state })} prefetch={false} className="link">
            See all {formatNumber(total)}
          </Link>
        </p>
      )}
    </Card>
  );
}
