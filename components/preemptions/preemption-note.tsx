import Link from 'next/link';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { ShowMore, useShowMore } from '@/components/ui/show-more';
import { Ago } from '@/components/ui/time';
import { formatHours } from '@/lib/client/ledger/format';
import type { Preemption } from '@/lib/model/ledger/preemptions';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { byScarcity } from '@/lib/model/queues/quota';
import { paths } from '@/lib/paths';
import { describeUnnamed, isNamed } from './preemptor';

const FIRST = 3;

function describeLoss({ lost }: Preemption): string {
  if (!lost) return 'What it lost is not known, because its admission was not recorded.';
  const [resource] = Object.keys(lost).sort(byScarcity);
  return resource ? `It lost ${formatHours(resource, lost[resource] ?? 0)}.` : '';
}

/** On the victim's page: a line for each time that it was preempted, the newest first. */
export function PreemptionNote({ preemptions }: { preemptions: Preemption[] }): ReactNode {
  const more = useShowMore(FIRST);
  return (
    <Card label="Preemptions">
      <ul className="divide-y">
        {preemptions.slice(0, more.limit).map((preemption) => {
          const { at, estimated, by, reason } = preemption;
          return (
            <li key={at} className="text-soft px-4 py-2.5 wrap-anywhere">
              <span className="text-ink font-medium">
                Preempted {estimated && 'at least '}
                <Ago time={at} />
              </span>{' '}
              for{' '}
              {isNamed(by) ? (
                <>
                  <Link href={paths.workload({ uid: by.uid })} prefetch={false} className="link text-ink">
                    {by.namespace}/{by.name}
                  </Link>{' '}
                  in queue {queueLabel(by.grantedBy ?? by.queue)}
                </>
              ) : (
                describeUnnamed(by)
              )}
              , due to {reason}. {describeLoss(preemption)}
            </li>
          );
        })}
        <ShowMore {...more} total={preemptions.length} />
      </ul>
    </Card>
  );
}
