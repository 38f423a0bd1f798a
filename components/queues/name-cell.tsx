import clsx from 'clsx';
import { ChevronRight, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { SourceBadge } from '@/components/clusters/source-badge';
import { Tooltip } from '@/components/ui/tooltip';
import type { TreeNode, TreeRow } from '@/lib/client/queue-tree';
import { formatNumber, plural } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { QueueLink } from './queue-link';

/** Deeper rows stop moving right, so that their names keep some room. */
const DEEPEST_INDENT = 6;

export function nodeName(node: TreeNode): string {
  if (node.type === 'source') return node.source.title;
  return node.type === 'cohort' ? `cohort ${node.name}` : queueLabel(node.queue.id);
}

function Warnings({ queue: { warnings } }: { queue: Queue }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Tooltip
      content={warnings.map(({ message }, index) => (
        <p key={index} className="not-first:mt-1.5">
          {message}
        </p>
      ))}
    >
      <button
        type="button"
        aria-label={plural(warnings.length, 'warning')}
        className="text-amber -mx-1 grid size-6 shrink-0 cursor-help place-items-center rounded"
      >
        <TriangleAlert aria-hidden className="size-3.5" />
      </button>
    </Tooltip>
  );
}

function Kind({ children }: { children: ReactNode }): ReactNode {
  return <span className="text-dim max-w-fit flex-1 truncate text-xs max-sm:hidden">{children}</span>;
}

function Name({ row: { node, matches } }: { row: TreeRow }): ReactNode {
  if (node.type !== 'queue') {
    const [name, kind] =
      node.type === 'cohort'
        ? [node.name, 'Cohort']
        : [node.source.title, [node.source.cluster, node.source.release].filter(Boolean).join(' · ')];
    return (
      <>
        <span title={name} className="truncate font-semibold">
          {name}
        </span>{' '}
        <Kind>{kind}</Kind>
        {node.type === 'source' && node.source.status === 'stale' && <SourceBadge source={node.source} />}
      </>
    );
  }
  const { queue } = node;
  return (
    <>
      <QueueLink
        oneLine
        queue={queue}
        className={clsx(
          'hover:text-accent truncate rounded-sm sm:py-1',
          matches ? 'font-medium' : 'text-dim',
        )}
      />{' '}
      <Kind>{queue.kind}</Kind>
      <Warnings queue={queue} />
    </>
  );
}

/** One guide line for each level above a row. */
export function TreeIndent({ depth }: { depth: number }): ReactNode {
  return Array.from({ length: Math.min(depth, DEEPEST_INDENT) }, (_, level) => (
    <span key={level} className="-mb-px ml-1.5 h-11 w-0.5 shrink-0 border-l max-sm:border-0 sm:ml-3 sm:w-2" />
  ));
}

export function NameCell({ row, onFold }: { row: TreeRow; onFold: (key: string) => void }): ReactNode {
  const { node, depth, expanded } = row;
  return (
    <div className="-ml-1.5 flex h-[43px] items-center">
      <TreeIndent depth={depth} />
      {expanded === undefined ? (
        <span className="w-6 shrink-0" />
      ) : (
        <button
          type="button"
          aria-label={`Queues under ${nodeName(node)}`}
          aria-expanded={expanded}
          onClick={() => onFold(node.key)}
          className="text-dim hover:bg-hover hover:text-ink grid size-6 shrink-0 place-items-center rounded"
        >
          <ChevronRight aria-hidden className={clsx('size-3.5', expanded && 'rotate-90')} />
        </button>
      )}
      <div className="min-w-0 sm:ml-1">
        <div className="flex items-center gap-2">
          <Name row={row} />
        </div>
        {/* A phone has no room for the columns of counts. */}
        <p className="text-dim text-2xs truncate tabular-nums sm:hidden">
          {node.counts
            ? `${formatNumber(node.counts.pending)} pending · ${formatNumber(node.counts.admitted)} admitted`
            : 'Counts unknown'}
        </p>
      </div>
    </div>
  );
}
