import { type ReactNode, useState } from 'react';
import { SelectionBar } from '@/components/actions/selection-bar';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { SkeletonRows } from '@/components/ui/skeleton';
import { useUrlState } from '@/lib/client/url-state';
import type { ViewState } from '@/lib/client/view-cache';
import { useWorkloadSelection } from '@/lib/client/workload-selection';
import { type Filter, usePastWindow, useWorkloadWindow, windowAt } from '@/lib/client/workloads';
import { LIMITS } from '@/lib/model/common/limits';
import { formatNumber, plural } from '@/lib/model/common/words';
import type { Query } from '@/lib/model/stream';
import type { Workload, WorkloadList as List } from '@/lib/model/workloads/workload';
import { useWorkItems } from './actions/use-work-items';
import { NoWorkloads } from './no-workloads';
import { WorkloadTable } from './workload-table';

function Picked({ workloads, clear }: { workloads: Workload[]; clear: () => void }): ReactNode {
  const itemsFor = useWorkItems();
  const mixed = new Set(workloads.map(({ cluster }) => cluster)).size > 1;
  const items = itemsFor({ workloads, onStarted: clear }).map((item) =>
    mixed ? { ...item, disabled: true, description: 'Select the workloads of one cluster at a time.' } : item,
  );
  return <SelectionBar count={workloads.length} items={items} onClear={clear} />;
}

interface Props {
  filter: Filter;
  cluster: string | undefined;
  canAct: boolean;
}

interface RowsProps extends Props {
  query: Query & { sort: string };
  list: ViewState<List>;
  setOffset: (offset: number) => void;
}

function Rows({ filter, canAct, query, list: { data, problem }, setOffset }: RowsProps): ReactNode {
  const [, updateUrl] = useUrlState();
  const { picked, pick, clear } = useWorkloadSelection(query, data);

  if (problem)
    return (
      <div className="p-4">
        <ProblemCallout title="Could not list the workloads" problem={problem} />
      </div>
    );
  if (!data) return <SkeletonRows label="Loading workloads" />;
  return (
    <>
      {data.pastCut && (
        <div className="border-b p-3">
          <Callout tone="amber">
            Only the {formatNumber(LIMITS.pastWorkloads)} most recently deleted workloads are listed. A
            search, a queue or a namespace reaches older ones.
          </Callout>
        </div>
      )}
      {data.total ? (
        <>
          <p
            role="status"
            aria-live="off"
            className="text-dim absolute top-0 right-4 leading-10 tabular-nums"
          >
            {(data.matched ?? 0) > data.total && (
              <span className="max-sm:hidden">{plural(data.total, 'job')}, </span>
            )}
            {plural(data.matched ?? data.total, 'workload')}
          </p>
          <WorkloadTable
            workloads={data.workloads}
            window={{ offset: data.offset, total: data.total, onScroll: (row) => setOffset(windowAt(row)) }}
            picking={canAct ? { picked, pick } : undefined}
            sort={query.sort}
            onSort={(value) => updateUrl({ sort: value })}
          />
        </>
      ) : (
        <NoWorkloads known={data.total !== null} filtered={Object.keys(filter).length > 0} />
      )}
      {picked.size > 0 && <Picked workloads={[...picked.values()]} clear={clear} />}
    </>
  );
}

function useListing({ filter, cluster }: Props, defaultSort: string) {
  const [parameters] = useUrlState();
  const [offset, setOffset] = useState(0);
  const query = { ...filter, cluster, sort: parameters.get('sort') ?? defaultSort, collapse: 'true' };
  return { query, offset, setOffset };
}

/** However long the list, the browser holds only the rows around the screen. */
export function WorkloadList(props: Props): ReactNode {
  const { offset, ...listing } = useListing(props, 'state');
  return <Rows {...props} {...listing} list={useWorkloadWindow(listing.query, offset)} />;
}

/** The same with the work that the cluster has deleted, the newest first. */
export function PastWorkloadList(props: Props): ReactNode {
  const { offset, ...listing } = useListing(props, '-createdAt');
  return <Rows {...props} {...listing} list={usePastWindow(listing.query, offset)} />;
}
