import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import Link from 'next/link';
import { type ReactNode, useState } from 'react';
import { useQueuePath } from '@/components/queues/queue-link';
import { QueueName } from '@/components/queues/queue-name';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Elapsed } from '@/components/ui/time';
import type { Tone } from '@/components/ui/tone';
import { useSession } from '@/lib/client/queries';
import { formatNumber } from '@/lib/model/common/words';
import type { Attention, Concern, ConcernCode } from '@/lib/model/queues/attention';
import { paths } from '@/lib/paths';

const FIRST = 3;

const TONES: Record<ConcernCode, Tone> = {
  schedulingHalted: 'red',
  queueInactive: 'red',
  stopUnauthorized: 'red',
  scheduleFailing: 'red',
  stalled: 'amber',
  finishedWorkHolds: 'amber',
  evictionStuck: 'red',
  leftover: 'amber',
  queueMissing: 'red',
  neverFits: 'amber',
  schedulerRefused: 'amber',
  checkStuck: 'amber',
  ledgerFailing: 'amber',
  budgetPassed: 'amber',
  budgetAtRisk: 'amber',
  timedQuotaOverdue: 'red',
  timedQuotaLeft: 'amber',
  quotaBeyondNodes: 'amber',
  nodesUncovered: 'grey',
  heldLong: 'amber',
  queueWarning: 'grey',
};

function ConcernLine({ concern }: { concern: Concern }): ReactNode {
  const { code, title, message, cluster, queue, since, workloads, link } = concern;
  const several = (useSession()?.clusters.length ?? 1) > 1;
  const queuePath = useQueuePath()({ id: queue, cluster });
  return (
    <li>
      <Link
        href={
          link ??
          (workloads ? paths.workloads({ ...workloads, cluster: several ? cluster : undefined }) : queuePath)
        }
        prefetch={false}
        className="hover:bg-subtle flex items-center gap-x-3 gap-y-1 px-3 py-2 -outline-offset-2 max-md:flex-wrap sm:px-4"
      >
        <span className="flex shrink-0 md:min-w-26">
          <Badge tone={TONES[code]}>{title}</Badge>
        </span>{' '}
        <span
          className={clsx(
            'truncate font-medium max-md:w-0 max-md:grow md:max-w-[35%] md:min-w-52 md:shrink-0',
            !queue && !several && 'md:hidden',
          )}
        >
          <QueueName id={queue} />
          {several && <span className="text-dim text-xs font-normal"> in {cluster}</span>}
        </span>{' '}
        <span className="text-soft min-w-0 grow wrap-anywhere max-md:order-last max-md:w-full">
          {message}
        </span>{' '}
        <span className="text-dim text-xs">{since && <Elapsed since={since} />}</span>
        <ChevronRight aria-hidden className="text-dim size-3.5 shrink-0" />
      </Link>
    </li>
  );
}

/** Problems that will not resolve by themselves, each with a link to its cause. */
export function NeedsAttention({ concerns, total, complete }: Attention): ReactNode {
  const [expanded, setExpanded] = useState(false);
  return (
    <Card label="Needs attention">
      <div className="flex h-10 items-center gap-2 border-b pr-1 pl-3 sm:pl-4">
        <h2 className="font-semibold whitespace-nowrap">Needs attention</h2>
        <Badge>{formatNumber(total)}</Badge>
        <span className="text-dim grow truncate text-xs">
          {!complete && 'There may be more: not all data is live.'}
        </span>
        {total > FIRST && (
          <Button variant="ghost" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
            {expanded
              ? 'Show fewer'
              : total > concerns.length
                ? `Show the first ${concerns.length}`
                : 'Show all'}
          </Button>
        )}
      </div>
      <ul className="divide-y">
        {concerns.slice(0, expanded ? undefined : FIRST).map((concern, index) => (
          <ConcernLine key={index} concern={concern} />
        ))}
      </ul>
    </Card>
  );
}
