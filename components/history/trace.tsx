import type { ReactNode } from 'react';
import { type Points, stepPaths } from '@/lib/client/plot';

export const TRACES = {
  pending: { label: 'Pending', color: 'text-signal', swatch: 'bg-signal' },
  admitted: { label: 'Admitted', color: 'text-accent', swatch: 'bg-accent' },
  quotaUse: { label: 'Fullest quota', color: 'text-violet', swatch: 'bg-violet' },
};
export type Figure = keyof typeof TRACES;

/** One figure over time, inside an `svg` that is stretched to fit. */
export function Trace({ figure, points, top }: { figure: Figure; points: Points; top: number }): ReactNode {
  const { line, area } = stepPaths(points, top);
  return (
    <g className={TRACES[figure].color}>
      {/* Two overlapping fills are hard to read, so pending work is only a line. */}
      {figure !== 'pending' && <path d={area} fill="currentColor" opacity={0.1} />}
      <path
        d={line}
        fill="none"
        stroke="currentColor"
        strokeWidth={1.5}
        strokeLinejoin="round"
        vectorEffect="non-scaling-stroke"
      />
    </g>
  );
}
