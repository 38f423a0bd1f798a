import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Meter } from '@/components/ui/meter';
import { byScarcity, formatFigure, resourceLabel } from '@/lib/client/format';
import type { Quota } from '@/lib/model/queue';

function QuotaLine({ quota }: { quota: Quota }): ReactNode {
  const { resource, flavor, used, nominal, limit } = quota;
  const figure = (amount: number): string => formatFigure(resource, amount);
  const of = nominal ?? limit;
  const notes = [
    ...(['borrowed', 'reserved', 'waiting'] as const).flatMap((part) =>
      quota[part] ? `${figure(quota[part])} ${part}` : [],
    ),
    ...(limit !== null && limit !== of ? [`limit ${figure(limit)}`] : []),
  ];
  return (
    <li className="space-y-1.5">
      <div className="flex justify-between gap-3">
        <span title={resource} className="truncate">
          <span className="font-medium">{resourceLabel(resource)}</span>{' '}
          <span className="text-dim">{flavor}</span>
        </span>
        <span className="text-dim shrink-0 tabular-nums">
          <span className="text-ink font-medium">{used === null ? 'Unknown' : figure(used)}</span> /{' '}
          {of === null ? 'unlimited' : figure(of)}
        </span>
      </div>
      {used !== null && of !== null && <Meter value={used} of={of} />}
      {notes.length > 0 && <p className="text-dim text-xs tabular-nums">{notes.join(' · ')}</p>}
    </li>
  );
}

export function QuotaCard({ quota }: { quota: Quota[] }): ReactNode {
  if (quota.length === 0) return null;
  return (
    <Card title="Quota">
      <ul className="space-y-3.5 p-4">
        {quota
          .toSorted((a, b) => byScarcity(a.resource, b.resource))
          .map((line) => (
            <QuotaLine key={`${line.resource} ${line.flavor}`} quota={line} />
          ))}
      </ul>
    </Card>
  );
}
