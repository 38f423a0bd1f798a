import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Legend } from '@/components/ui/legend';
import { layOutBar } from '@/lib/client/quota-bar';
import type { Quota } from '@/lib/model/queues/queue';

const PARTS = [
  { part: 'used', label: 'Used', swatch: 'bg-accent' },
  { part: 'reserved', label: 'Reserved', swatch: 'bg-accent/45' },
  { part: 'beyond', label: 'Beyond its share', swatch: 'bg-violet' },
  { part: 'waiting', label: 'Waiting', swatch: 'hatched text-signal' },
] as const;

const percent = (part: number): string => `${100 * Math.min(part, 1)}%`;

/**
 * The thick track is the queue's own share, and the thin one what it may borrow: it stops at a limit, and fades
 * out where there is none. Put the figures in text beside it.
 */
export function QuotaBar({ quota, scale }: { quota: Quota; scale?: number }): ReactNode {
  const layout = layOutBar(quota, scale);
  if (!layout) return <span aria-hidden className="hatched text-line-strong my-0.5 block h-2 rounded-xs" />;
  const { share, limit } = layout;
  return (
    <span aria-hidden className="relative flex h-3 items-center">
      <span
        style={{ width: percent(limit ?? 1) }}
        className={clsx(
          'absolute h-px',
          limit === undefined ? 'from-control bg-linear-to-r from-60% to-transparent' : 'bg-control',
        )}
      />
      <span style={{ width: percent(share ?? 0) }} className="bg-line absolute h-2 rounded-l-xs" />
      <span className="relative flex h-2 w-full overflow-hidden rounded-xs">
        {PARTS.map(({ part, swatch }) => (
          <span
            key={part}
            style={{ width: percent(layout[part]) }}
            className={clsx(swatch, 'motion-safe:transition-[width]')}
          />
        ))}
      </span>
      {limit !== undefined && limit <= 1 && (
        <span style={{ left: percent(limit) }} className="bg-control absolute h-2 w-px" />
      )}
      {share !== undefined && <span style={{ left: percent(share) }} className="bg-ink absolute h-3 w-px" />}
    </span>
  );
}

export function QuotaLegend(): ReactNode {
  return <Legend entries={PARTS} />;
}
