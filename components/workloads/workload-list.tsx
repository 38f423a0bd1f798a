import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ActionButtons } from '@/components/actions/action-buttons';
import { Button } from '@/components/ui/button';
import { ProblemCallout } from '@/components/ui/callout';
import { SkeletonRows } from '@/components/ui/skeleton';
import { useUrlState } from '@/lib/client/url-state';
import { type Filter, useWorkloadWindow, windowAt } from '@/lib/client/workloads';
import { formatNumber, plural } from '@/lib/model/words';
import type { Workload } from '@/lib/model/workload';
import { useWorkItems } from './actions/use-work-items';
import { NoWorkloads } from './no-workloads';
import { WorkloadTable } from './workload-table';

function SelectionBar({ workloads, clear }: { workloads: Workload[]; clear: () => void }): ReactNode {
  const itemsFor = useWorkItems();
  const mixed = new Set(workloads.map(({ cluster }) => cluster)).size > 1;
  const items = itemsFor({ workloads, onStarted: clear }).map((item) =>
    mixed ? { ...item, disabled: true, description: 'Select the workloads of one cluster at a time.' } : item,
  );
  return (
    <section
      aria-label="Selection"
      className="border-line-strong bg-raised shadow-float fixed inset-x-3 bottom-4 z-40 mx-auto flex w-fit flex-wrap items-center gap-x-4 gap-y-1 rounded-xl border p-2"
    >
      <div className="flex items-center gap-1">
        <Button variant="ghost" icon={X} aria-label="Clear the selection" onClick={clear} />
        <p role="status" className="font-medium tabular-nums">
          {formatNumber(workloads.length)} selected
        </p>
      </div>
      <ActionButtons items={items} />
    </section>
  );
}

interface Props {
  filter: Filter;
  cluster: string | undefined;
  canAct: boolean;
}

/** However long the list, the browser holds only the rows around the screen. */
export function WorkloadList({ filter, cluster, canAct }: Props): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const sort = parameters.get('sort') ?? 'state';
  const [offset, setOffset] = useState(0);
  const { data, problem } = useWorkloadWindow({ ...filter, cluster, sort }, offset);
  const [picked, setPicked] = useState<ReadonlyMap<string, Workload>>(new Map());
  const pick = (workload: Workload, on: boolean): void => {
    const others = [...picked].filter(([uid]) => uid !== workload.uid);
    setPicked(new Map(on ? [...others, [workload.uid, workload]] : others));
  };

  if (problem)
    return (
      <div className="p-4">
        <ProblemCallout title="Could not list the workloads" problem={problem} />
      </div>
    );
  if (!data) return <SkeletonRows label="Loading workloads" />;
  return (
    <>
      {data.total ? (
        <>
          <p
            role="status"
            aria-live="off"
            className="text-dim absolute top-0 right-4 leading-10 tabular-nums"
          >
            {plural(data.total, 'workload')}
          </p>
          <WorkloadTable
            workloads={data.workloads}
            window={{ offset: data.offset, total: data.total, onScroll: (row) => setOffset(windowAt(row)) }}
            picking={canAct ? { picked, pick } : undefined}
            sort={sort}
            onSort={(value) => updateUrl({ sort: value })}
          />
        </>
      ) : (
        <NoWorkloads known={data.total !== null} filtered={Object.keys(filter).length > 0} />
      )}
      {picked.size > 0 && (
        <SelectionBar workloads={[...picked.values()]} clear={() => setPicked(new Map())} />
      )}
    </>
  );
}
