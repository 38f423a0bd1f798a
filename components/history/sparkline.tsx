import { memo, type ReactNode } from 'react';
import { formatDuration } from '@/lib/client/format';
import { useSparkline } from '@/lib/client/history';
import { HEIGHT, peak } from '@/lib/client/plot';
import { formatNumber } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import { Trace } from './trace';

export const Sparkline = memo(function Sparkline({ queue }: { queue: Queue }): ReactNode {
  const { data, isError } = useSparkline(queue);
  if (isError) return <span className="text-dim text-xs">Unknown</span>;
  if (!data || data.pending.every((value) => value === null)) return null;
  const { pending, admitted, stepSeconds } = data;
  const top = peak(pending, admitted) || 1;
  const span = formatDuration(pending.length * stepSeconds * 1000);
  const summary = `Last ${span}: up to ${formatNumber(peak(pending))} pending and ${formatNumber(peak(admitted))} admitted`;
  return (
    <svg
      role="img"
      viewBox={`0 0 ${pending.length} ${HEIGHT}`}
      preserveAspectRatio="none"
      className="h-5 w-full overflow-visible"
    >
      <title>{summary}</title>
      <Trace figure="pending" points={pending} top={top} />
      <Trace figure="admitted" points={admitted} top={top} />
    </svg>
  );
});
