import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActionDialog } from '@/components/shell/use-action-dialog';
import { Button, ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Ago } from '@/components/ui/time';
import { useView } from '@/lib/client/live';
import { plural } from '@/lib/model/common/words';
import { paths } from '@/lib/paths';

const SHOWN_SETS = 5;

/** Work that was suspended together, to be resumed together. The largest sets come first. */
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
  const sets = groups.flatMap(({ suspension, total }) => (suspension ? [{ ...suspension, total }] : []));
  if (sets.length === 0) return null;
  return (
    <Card label="Suspended sets">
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
            And {plural(sets.length - SHOWN_SETS, 'smaller set')}. A suspended workload’s page links to its
            set.
          </li>
        )}
      </ul>
    </Card>
  );
}
