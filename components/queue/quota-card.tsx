import Link from 'next/link';
import type { ReactNode } from 'react';
import { QuotaBar, QuotaLegend } from '@/components/quota/quota-bar';
import { Card } from '@/components/ui/card';
import { formatFairSharing, formatHolders, resourceLabel } from '@/lib/client/format';
import { useSession } from '@/lib/client/queries';
import { formatFigure } from '@/lib/model/common/words';
import type { QueueDetail, Quota } from '@/lib/model/queues/queue';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { byScarcity } from '@/lib/model/queues/quota';
import { paths } from '@/lib/paths';

const NAMED_HOLDERS = 3;

function QuotaLine({ quota }: { quota: Quota }): ReactNode {
  const { resource, flavor, used, reserved, nominal, limit, guarantee } = quota;
  const holders = formatHolders(quota, NAMED_HOLDERS);
  const figure = (amount: number): string => formatFigure(resource, amount);
  const of = nominal ?? limit;
  const notes = [
    ...(['borrowed', 'waiting', 'lendable'] as const).flatMap((part) =>
      quota[part] ? `${figure(quota[part])} ${part}` : [],
    ),
    ...(guarantee ? [`guarantee ${figure(guarantee)}`] : []),
    ...(limit === of ? [] : [limit === null ? 'no limit' : `limit ${figure(limit)}`]),
  ];
  return (
    <li className="space-y-1">
      <div className="flex flex-wrap justify-between gap-x-3">
        <span title={resource} className="truncate">
          <span className="font-medium">{resourceLabel(resource)}</span>{' '}
          <span className="text-dim">{flavor}</span>
        </span>
        <span className="text-dim ml-auto tabular-nums">
          <span className="text-ink font-medium">{used === null ? 'Unknown' : figure(used)}</span>
          {reserved ? <span className="text-ink"> + {figure(reserved)} reserved</span> : null} /{' '}
          {of === null ? 'unlimited' : figure(of)}
        </span>
      </div>
      <QuotaBar quota={quota} />
      <div className="text-dim text-xs wrap-anywhere tabular-nums">
        <p>{notes.join(' · ')}</p>
        {holders.length > 0 && (
          <p>
            Booked{quota.heldBy?.length || quota.heldByOthers ? ' by' : ':'} {holders.join(' · ')}
          </p>
        )}
      </div>
    </li>
  );
}

export function QuotaCard({ queue }: { queue: QueueDetail }): ReactNode {
  const several = (useSession()?.clusters.length ?? 1) > 1;
  const lines = queue.quota.toSorted((a, b) => byScarcity(a.resource, b.resource));
  const [scarcest] = lines;
  if (!scarcest) return null;
  const grantor = queue.feedsParent ? queue.parent && queueLabel(queue.parent) : queue.name;
  const tree = {
    resource: scarcest.resource,
    q: queue.cohort ?? grantor,
    cluster: several ? queue.cluster : undefined,
  };
  return (
    <Card title="Quota">
      <ul className="space-y-3.5 p-4">
        {lines.map((line) => (
          <QuotaLine key={`${line.resource} ${line.flavor}`} quota={line} />
        ))}
      </ul>
      <div className="space-y-2 border-t px-4 py-3">
        <QuotaLegend />
        {queue.fairSharing && (
          <p className="text-dim text-xs tabular-nums">
            Fair sharing: {formatFairSharing(queue.fairSharing)}.
            {queue.fairSharing.weightedShare !== undefined && ' The lowest share is served first.'}
          </p>
        )}
        <p className="text-dim text-xs">
          {queue.feedsParent && `Its use, beside the quota of ${grantor ?? 'the queue above it'}. `}
          <Link href={paths.quota(tree)} prefetch={false} className="link">
            See who shares it
          </Link>
        </p>
      </div>
    </Card>
  );
}
