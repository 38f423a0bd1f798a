import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Dash } from '@/components/ui/count';
import { DEAD_ENDS } from '@/lib/model/why';
import { formatNumber } from '@/lib/model/words';
import type { Workload } from '@/lib/model/workload';
import { paths } from '@/lib/paths';

interface Props {
  workload: Workload;
}

/** People know their job by its own name, not by its Workload's. */
export function WorkloadLink({ workload: { uid, owner, name, namespace, kind } }: Props): ReactNode {
  return (
    <div className="min-w-0 leading-4.5">
      <Link
        href={paths.workload({ uid })}
        prefetch={false}
        title={owner?.name ?? name}
        className="hover:text-accent -my-1 block w-fit max-w-full truncate rounded-sm py-1 font-medium"
      >
        {owner?.name ?? name}
      </Link>
      <p className="text-dim text-2xs truncate">
        {owner?.kind ?? kind} in {namespace}
      </p>
    </div>
  );
}

export function WhyCell({ workload: { why, placement, flavors, state, detail } }: Props): ReactNode {
  const otherwise =
    state === 'admitted' ? flavors && `On ${flavors.join(', ')}` : detail?.toLowerCase() !== state && detail;
  return (
    <span
      title={why?.message}
      className={clsx(
        'line-clamp-2 text-xs whitespace-normal',
        !why ? 'text-dim' : DEAD_ENDS.includes(why.code) ? 'text-red' : 'text-soft',
      )}
    >
      {why?.message ?? placement?.message ?? otherwise}
    </span>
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
