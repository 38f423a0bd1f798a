import clsx from 'clsx';
import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStartBatch } from '@/components/actions/use-start-batch';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { Dash } from '@/components/ui/count';
import { Meter } from '@/components/ui/meter';
import { formatAmounts, resourceLabel } from '@/lib/client/format';
import { useView } from '@/lib/client/live';
import { useCanAct } from '@/lib/client/queries';
import { formatFigure, formatNumber, listed, plural } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { CapacityPool } from '@/lib/model/quota/capacity';

/** The ordinary batch, whose preview takes a start, a time to drain and an end. */
function ClearButton({ pool }: { pool: CapacityPool }): ReactNode {
  const start = useStartBatch();
  const ids = new Set(pool.queues);
  const queues =
    useView('queues').data?.queues.filter(({ id, cluster }) => cluster === pool.cluster && ids.has(id)) ?? [];
  const action = queues.some(({ actions: { hold } }) => hold.allowed || hold.withTime) ? 'hold' : 'drain';
  return (
    <Button icon={Wrench} disabled={queues.length === 0} onClick={() => start({ action, queues })}>
      Clear for maintenance
    </Button>
  );
}

function Figures({ pool: { resources } }: { pool: CapacityPool }): ReactNode {
  return (
    <table className="w-full table-fixed text-right tabular-nums">
      <thead className="text-dim text-xs">
        <tr className="*:pb-1 *:font-normal">
          <th className="text-left">Resource</th>
          <th className="w-1/5 text-left max-sm:hidden">
            <span className="sr-only">Promised against allocatable</span>
          </th>
          <th>Promised</th>
          <th>Allocatable</th>
          <th>Unavailable</th>
        </tr>
      </thead>
      <tbody>
        {resources.map(({ resource, promised, allocatable, unavailable }) => (
          <tr key={resource} className="border-t *:py-1.5">
            <th title={resource} className="truncate text-left font-medium">
              {resourceLabel(resource)}
            </th>
            <td className="max-sm:hidden">
              {promised !== null && <Meter value={promised} of={allocatable} />}
            </td>
            <td className={clsx((promised ?? 0) > allocatable && 'text-violet font-medium')}>
              {promised === null ? <Dash /> : formatFigure(resource, promised)}
            </td>
            <td>{formatFigure(resource, allocatable)}</td>
            <td className={unavailable ? 'text-amber font-medium' : 'text-dim'}>
              {formatFigure(resource, unavailable)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function PoolCard({ pool, place }: { pool: CapacityPool; place: string }): ReactNode {
  const {
    flavor,
    uncovered,
    nodes,
    cordoned,
    notReady,
    nodeLabels,
    largestPod,
    autoscaler,
    queues,
    warnings,
  } = pool;
  const title = uncovered ? 'Nodes in no flavor' : flavor ? `Flavor ${flavor}` : 'All nodes';
  const labels = Object.entries(nodeLabels).map((pair) => pair.join('='));
  const canAct = useCanAct();
  return (
    <Card label={`${title}, ${place}`}>
      <div className="space-y-3 px-4 py-3">
        <div className="flex flex-wrap items-start justify-between gap-2">
          <div className="min-w-0 wrap-anywhere">
            <h2 className="text-[15px] font-semibold">{title}</h2>
            <p className="text-dim text-xs">{[place, ...labels].join(' · ')}</p>
          </div>
          <div className="flex flex-wrap gap-1.5">
            <Badge>{plural(nodes, 'node')}</Badge>
            {cordoned > 0 && <Badge tone="amber">{formatNumber(cordoned)} cordoned</Badge>}
            {notReady > 0 && <Badge tone="red">{formatNumber(notReady)} not ready</Badge>}
          </div>
        </div>
        {pool.resources.length > 0 && <Figures pool={pool} />}
        <p className="text-soft text-xs">
          {largestPod
            ? `The largest pod that fits an empty node: ${formatAmounts(largestPod)}.`
            : 'No node can take a pod now.'}
          {autoscaler && ` ${autoscaler} may add nodes.`}
        </p>
        {warnings.map(({ code, message }) => (
          <Callout key={code} tone={code === 'quotaBeyondNodes' ? 'amber' : 'grey'}>
            {message}
          </Callout>
        ))}
      </div>
      {!uncovered && (
        <div className="flex flex-wrap items-center justify-between gap-2 border-t px-4 py-2">
          <p className="text-dim w-48 grow text-xs wrap-anywhere">
            {queues.length > 0 ? `Used by ${listed(queues.map(queueLabel), 4)}` : 'No queue uses it'}
          </p>
          {canAct && queues.length > 0 && <ClearButton pool={pool} />}
        </div>
      )}
    </Card>
  );
}
