import type { ReactNode } from 'react';
import { resourceLabel } from '@/lib/client/format';
import { formatFigure } from '@/lib/model/common/words';
import { byScarcity } from '@/lib/model/queues/quota';
import type { Share } from '@/lib/model/queues/tenant';

function Line({ share }: { share: Share }): ReactNode {
  const { resource, flavor, used, usedByAll, nominal, limit } = share;
  const figure = (amount: number): string => formatFigure(resource, amount);
  const quota = nominal || limit;
  const others = used === null || usedByAll === null ? 0 : Math.max(0, usedByAll - used);
  const width = (part: number): { width: string } => ({
    width: `${(100 * part) / (Math.max(quota ?? 0, (used ?? 0) + others) || 1)}%`,
  });
  const notes = [
    others > 0 && `others use ${figure(others)}`,
    quota && limit && limit > quota && `up to ${figure(limit)} with borrowing`,
  ].filter(Boolean);
  return (
    <li className="min-w-0">
      <div className="flex items-baseline justify-between gap-3">
        <span className="truncate">
          {resourceLabel(resource)} {flavor && <span className="text-dim text-xs">{flavor}</span>}
        </span>
        <span className="whitespace-nowrap tabular-nums">
          <span className="font-semibold">{used === null ? 'Unknown' : figure(used)}</span>
          {quota !== null && <span className="text-dim"> / {figure(quota)}</span>}
        </span>
      </div>
      {Boolean(quota) && (
        <span aria-hidden className="bg-line mt-1 flex h-1.5 overflow-hidden rounded-full">
          <span style={width(used ?? 0)} className="bg-accent motion-safe:transition-[width]" />
          <span style={width(others)} className="bg-control motion-safe:transition-[width]" />
        </span>
      )}
      <p className="text-dim mt-1 text-xs first-letter:uppercase empty:hidden">{notes.join(' · ')}</p>
    </li>
  );
}

/** The tenant's own use, and everybody else's, beside the queue's quota. */
export function Shares({ shares }: { shares: Share[] }): ReactNode {
  const shown = shares
    .filter(({ used, nominal, limit }) => used || nominal || limit)
    .sort((a, b) => byScarcity(a.resource, b.resource));
  if (shown.length === 0) return null;
  return (
    <div className="border-t px-4 py-3">
      <h3 className="text-soft mb-2 text-xs font-medium">Your use of the quota</h3>
      <ul className="grid gap-x-6 gap-y-3 sm:grid-cols-2">
        {shown.map((share) => (
          <Line key={`${share.resource} ${share.flavor}`} share={share} />
        ))}
      </ul>
    </div>
  );
}
