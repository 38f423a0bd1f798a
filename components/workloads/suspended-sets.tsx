import { ChevronRight, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActionDialog } from '@/components/shell/use-action-dialog';
import { Button, ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Ago } from '@/components/ui/time';
import { useView } from '@/lib/client/live';
import { plural } from '@/lib/model/common/words';
import { paths } from '@/lib/paths';

const SHOWN_SETS = 10;

/** Work that was suspended together, to be resumed together. Several sets fold into one line, the largest first. */
export function SuspendedSets({
  cluster,
  canAct,
}: {
  cluster: string | undefined;
  canAct: boolean;
}): ReactNode {
  const show = useActionDialog();
  const groups =
    useView('workload-groups', { by: 'suspension', state: 'suspended', cluster }, { keepPrevious: true }).data
      ?.groups ?? [];
  const sets = groups.flatMap(({ suspension, total }) =>
    suspension && total > 1 ? [{ ...suspension, total }] : [],
  );
  if (sets.length === 0) return null;
  const list = (
    <ul className="divide-y">
      {sets.slice(0, SHOWN_SETS).map(({ set, by, at, reason, total }) => (
        <li key={set} className="flex flex-wrap items-center gap-2 px-4 py-2">
          <p className="text-soft min-w-0 grow basis-64 wrap-anywhere">
            <span className="text-violet font-medium">{plural(total, 'workload')} suspended</span> by {by}{' '}
            <Ago time={at} />
            {reason && <span className="text-ink"> · “{reason}”</span>}
          </p>
          <div className="flex gap-2">
            <ButtonLink href={paths.workloads({ suspension: set, cluster })}>Show</ButtonLink>
            {canAct && (
              <Button
                icon={Play}
                onClick={() =>
                  show(({ WorkActionDialog }) => (
                    <WorkActionDialog action="resume" subject={{ filter: { suspension: set }, cluster }} />
                  ))
                }
              >
                Resume this set
              </Button>
            )}
          </div>
        </li>
      ))}
      {sets.length > SHOWN_SETS && (
        <li className="text-dim px-4 py-2">
          And {plural(sets.length - SHOWN_SETS, 'smaller set')}. A suspended workload’s page links to its set.
        </li>
      )}
    </ul>
  );
  const workloads = sets.reduce((sum, { total }) => sum + total, 0);
  return (
    <Card label="Suspended sets">
      {sets.length === 1 ? (
        list
      ) : (
        <details className="group">
          <summary className="text-soft hover:bg-subtle flex h-10 list-none items-center gap-1 px-4 -outline-offset-2 group-open:border-b">
            <span className="text-violet font-medium">{plural(workloads, 'workload')} suspended</span> in{' '}
            {plural(sets.length, 'set')}
            <ChevronRight aria-hidden className="text-dim ml-auto size-3.5 group-open:rotate-90" />
          </summary>
          {list}
        </details>
      )}
    </Card>
  );
}
