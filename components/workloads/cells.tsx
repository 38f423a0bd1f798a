import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Admission, BriefRange } from '@/components/forecast/admission';
import { Dash } from '@/components/ui/count';
import { Ago } from '@/components/ui/time';
import { forecastInWords, isEstimate } from '@/lib/client/forecast';
import { formatNumber, plural } from '@/lib/model/common/words';
import { shownAs } from '@/lib/model/records';
import { countAll, isUnfinished } from '@/lib/model/vocabulary';
import { DEAD_ENDS } from '@/lib/model/workloads/why';
import type { Workload } from '@/lib/model/workloads/workload';
import { paths } from '@/lib/paths';
import { replicaName } from './replicas';
import { wasCutShort } from './state-badge';

interface Props {
  workload: Workload;
}

export function WorkloadName({
  uid,
  name,
  children,
}: {
  uid: string;
  name: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="min-w-0 leading-4.5">
      <Link
        href={paths.workload({ uid })}
        prefetch={false}
        title={name}
        className="hover:text-accent -my-1 block w-fit max-w-full truncate rounded-sm py-1 font-medium"
      >
        {name}
      </Link>
      <p className="text-dim text-2xs truncate">{children}</p>
    </div>
  );
}

/** People know their job by its own name, not by its Workload's. */
export function JobLink({ workload }: Props): ReactNode {
  const { uid, namespace, replicas, createdBy, user } = workload;
  const { kind, name } = shownAs(workload);
  return (
    <WorkloadName uid={uid} name={name}>
      {kind} in {namespace}
      {user && ` · by ${user}`}
      {replicas && ` · ${plural(countAll(replicas.counts), 'replica')}`}
      {createdBy && ` · of ${createdBy.kind} ${createdBy.name}`}
    </WorkloadName>
  );
}

export function ReplicaLink({ workload, current }: Props & { current: boolean }): ReactNode {
  return (
    <WorkloadName uid={workload.uid} name={replicaName(workload)}>
      {current ? 'This replica' : 'Replica'}
    </WorkloadName>
  );
}

/** `ofJob`: the row stands for all of a job's replicas, so it says how many are in this one's state. */
export function WhyCell({ workload, ofJob }: Props & { ofJob: boolean }): ReactNode {
  const { why, forecast, placement, flavors, state, detail, replicas, deletedAt } = workload;
  if (deletedAt)
    return (
      <span className="text-dim line-clamp-2 text-xs whitespace-normal">
        Deleted <Ago time={deletedAt} />
        {wasCutShort(workload) && ', before it ended'}
      </span>
    );
  const otherwise =
    state === 'admitted' ? flavors && `On ${flavors.join(', ')}` : detail?.toLowerCase() !== state && detail;
  const alike = ofJob && isUnfinished(state) ? replicas?.counts[state] : undefined;
  const some = replicas && alike !== undefined && alike < countAll(replicas.counts);
  return (
    <>
      <span
        title={why?.message}
        className={clsx(
          'text-xs whitespace-normal',
          isEstimate(forecast) ? 'line-clamp-1' : 'line-clamp-2',
          !why ? 'text-dim' : DEAD_ENDS.includes(why.code) ? 'text-red' : 'text-soft',
        )}
      >
        {some && `${plural(alike, 'replica')} ${state}. `}
        {why?.message ?? placement?.message ?? otherwise}
      </span>
      {isEstimate(forecast) && (
        <span title={`Admission ${forecastInWords(forecast)}`} className="text-dim text-2xs block truncate">
          <span className="@max-[25rem]:hidden">
            <Admission estimate={forecast} />
          </span>
          <span className="@[25rem]:hidden">
            Admission <BriefRange estimate={forecast} />
          </span>
        </span>
      )}
    </>
  );
}

export function Position({ workload: { position, positionEstimated } }: Props): ReactNode {
  if (position === undefined) return <Dash />;
  return (
    <span
      title={positionEstimated ? 'An estimate, by priority and age' : 'As the scheduler reports it'}
      className="tabular-nums"
    >
      {positionEstimated && (
        <>
          <span aria-hidden className="text-dim">
            ≈
          </span>
          <span className="sr-only">about </span>
        </>
      )}
      {formatNumber(position)}
    </span>
  );
}
