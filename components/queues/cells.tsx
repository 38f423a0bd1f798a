import { memo, type ReactNode } from 'react';
import { stopNote } from '@/components/stops/stop-note';
import { Count, Dash } from '@/components/ui/count';
import { Meter } from '@/components/ui/meter';
import { Elapsed } from '@/components/ui/time';
import { formatAmount } from '@/lib/client/format';
import type { TreeNode } from '@/lib/client/queue-tree';
import { formatFigure, formatNumber } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { CountedState } from '@/lib/model/vocabulary';
import { QueueStateBadge } from './state-badge';

function stateNote({ state, progress, inheritedFrom, stoppedBy, own, cause }: Queue): string | undefined {
  if (progress) return progress.message;
  if (inheritedFrom) return `with ${queueLabel(inheritedFrom)}`;
  if (state === 'held' && own.closed) return 'and closed';
  return stoppedBy?.reason ?? (state === 'inactive' ? cause : undefined);
}

export const StateCell = memo(function StateCell({ queue }: { queue: Queue }): ReactNode {
  const note = stateNote(queue);
  const next = stopNote(queue);
  const since = next || queue.state === 'open' || queue.inheritedFrom ? undefined : queue.stateSince;
  return (
    <div className="flex items-center gap-2">
      <QueueStateBadge queue={queue} />{' '}
      <span title={note ?? queue.cause} className="text-dim truncate text-xs max-md:hidden">
        {queue.progress?.stalled && <span className="text-amber font-medium">Stalled · </span>}
        {since && <Elapsed since={since} />}
        {next}
        {(since || next) && note && ' · '}
        {note}
      </span>
    </div>
  );
});

const BESIDE: Partial<Record<CountedState, CountedState>> = { admitted: 'reserved', pending: 'suspended' };

/** A parent shows its subtree's total; its own work, and the rarer counts, stand beside that when there is any. */
export function CountCell({ node, state }: { node: TreeNode; state: CountedState }): ReactNode {
  const queue = node.type === 'queue' ? node.queue : undefined;
  const own = queue?.subtreeCounts && queue.counts?.[state];
  const other = BESIDE[state];
  const others = queue && other && node.counts?.[other];
  const note = own ? `${formatNumber(own)} own` : others ? `${formatNumber(others)} ${other}` : undefined;
  return (
    <>
      {note && <span className="text-dim text-2xs mr-2 max-wide:hidden">{note} ·</span>}
      <span
        title={queue?.countsScope === 'partial' ? 'Only the namespaces that you may see' : undefined}
        className={queue ? 'font-medium' : 'text-soft'}
      >
        <Count value={node.counts?.[state]} />
        {node.counts && queue?.countsScope === 'partial' && '+'}
      </span>
    </>
  );
}

export const QuotaCell = memo(function QuotaCell({
  queue: { fullestQuota: quota },
}: {
  queue: Queue;
}): ReactNode {
  if (!quota || quota.used + quota.of === 0) return <Dash />;
  const { resource, flavor, used, of } = quota;
  return (
    <div title={flavor ? `${resource} in flavor ${flavor}` : resource} className="flex items-center gap-3">
      <Meter value={used} of={of} className="w-20 shrink-0" />
      <span className="text-dim truncate text-xs tabular-nums">
        <span className="text-ink text-sm font-medium">{formatFigure(resource, used)}</span> /{' '}
        {formatAmount(resource, of)}
        {flavor && <span className="max-wide:hidden"> · {flavor}</span>}
      </span>
    </div>
  );
});
