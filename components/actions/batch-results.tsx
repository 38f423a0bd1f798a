import clsx from 'clsx';
import { isOvertaken } from '@/lib/client/batch-status';
import { type ReactNode } from 'react';
import { QueueName } from '@/components/queues/queue-name';
import { QueueStateBadge } from '@/components/queues/state-badge';
import { Badge } from '@/components/ui/badge';
import { ShowMore, useShowMore } from '@/components/ui/show-more';
import { useView } from '@/lib/client/live';
import type { BatchResult } from '@/lib/model/actions/batch';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { failures, queueFinder } from './batch-job';
import { withoutApiAdvice } from './wording';

const NOTES: Partial<Record<BatchResult['outcome'], string>> = {
  unchanged: 'Needed no change',
  unknown: 'Not known yet',
};

/** A line per queue, failures first, each with its state as the watch has it now. */
export function BatchResults({ label, results }: { label: string; results: BatchResult[] }): ReactNode {
  const more = useShowMore();
  const find = queueFinder(useView('queues').data?.queues ?? []);
  const ordered = [...failures(results), ...results.filter(({ outcome }) => outcome !== 'failed')];
  if (results.length === 0) return null;
  return (
    <ul aria-label={label} tabIndex={0} className="max-h-72 divide-y overflow-y-auto rounded-lg border">
      {ordered.slice(0, more.limit).map((result) => {
        const queue = find(result);
        const note = NOTES[result.outcome] ?? queue?.progress?.message;
        return (
          <li key={`${result.id} ${result.cluster}`} className="px-3 py-2">
            <div className="flex items-center gap-3">
              <span title={queueLabel(result.id)} className="grow truncate font-medium">
                <QueueName id={result.id} />
              </span>{' '}
              {note && <span className="text-dim truncate text-xs">{note}</span>}{' '}
              {queue ? <QueueStateBadge queue={queue} /> : <Badge>Gone</Badge>}
            </div>
            {result.problem && result.outcome !== 'unknown' && (
              <p
                className={clsx(
                  'mt-0.5 text-xs wrap-anywhere',
                  isOvertaken(result) ? 'text-amber' : 'text-red',
                )}
              >
                {withoutApiAdvice(result.problem.detail)}
              </p>
            )}
          </li>
        );
      })}
      <ShowMore {...more} total={results.length} />
    </ul>
  );
}
