import { Timer } from 'lucide-react';
import type { ReactNode } from 'react';
import { Moment } from '@/components/stops/stop-note';
import { Button } from '@/components/ui/button';
import { ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { useView } from '@/lib/client/live';
import { useSession } from '@/lib/client/queries';
import { timedInWords } from '@/lib/client/quota-preview';
import { remembered } from '@/lib/model/common/intern';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { TimedChange, TimedQuotaList } from '@/lib/model/quota/terms';
import { useQuotaDialog } from './edit/buttons';

/** Those that one person set to end together, such as both sides of a move. */
function together<Change extends TimedChange & { cluster?: string }>(
  changes: Change[],
): [Change, ...Change[]][] {
  const groups = new Map<string, Change[]>();
  for (const one of changes)
    remembered(groups, `${one.cluster} ${one.until} ${one.by}`, (): Change[] => []).push(one);
  return [...groups.values()] as [Change, ...Change[]][];
}

function Group({
  changes,
  children,
}: {
  changes: [TimedChange & { queue?: string }, ...(TimedChange & { queue?: string })[]];
  children?: ReactNode;
}): ReactNode {
  const [{ until, by, reason }] = changes;
  return (
    <li className="flex flex-wrap items-start gap-x-2.5 gap-y-2 px-4 py-2.5">
      <Timer aria-hidden className="text-blue mt-0.5 size-4 shrink-0" />
      <div className="w-56 min-w-0 grow wrap-anywhere">
        <p className="font-medium">
          Quota changed until <Moment time={until} />
        </p>
        {changes.map((change, index) => (
          <p key={index} className="text-soft">
            {change.queue ? `${queueLabel(change.queue)}: the` : 'The'} {timedInWords(change)}.
          </p>
        ))}
        <p className="text-dim text-xs">
          {[by && `By ${by}`, reason && `“${reason}”`].filter(Boolean).join(' · ')}
        </p>
      </div>
      {children}
    </li>
  );
}

/** Of the quota that one queue draws on. */
export function QueueTimedQuota({
  changes,
  className,
}: {
  changes: TimedChange[] | undefined;
  className?: string;
}): ReactNode {
  if (!changes) return null;
  return (
    <ul aria-label="Timed changes of quota" className={className}>
      {together(changes).map((some, index) => (
        <Group key={index} changes={some} />
      ))}
    </ul>
  );
}

function Controls({ changes, cluster }: TimedQuotaList & { cluster: string }): ReactNode {
  const open = useQuotaDialog();
  if (!useSession()?.mayChangeQuota) return null;
  return (
    <div className="flex gap-1.5">
      <Button
        onClick={() => open(({ RetimeDialog }) => <RetimeDialog changes={changes} cluster={cluster} />)}
      >
        Change end
      </Button>
      <Button
        onClick={() => open(({ EndTimedDialog }) => <EndTimedDialog changes={changes} cluster={cluster} />)}
      >
        Put back now
      </Button>
    </div>
  );
}

export function TimedQuotaCard(): ReactNode {
  const { data, problem } = useView('timed-quota');
  if (problem) return <ProblemCallout title="Could not list the timed changes of quota" problem={problem} />;
  if (!data?.changes.length) return null;
  return (
    <Card title="Timed changes of quota">
      <ul className="divide-y">
        {together(data.changes).map((some) => (
          <Group key={`${some[0].cluster} ${some[0].until} ${some[0].by}`} changes={some}>
            <Controls changes={some} cluster={some[0].cluster} />
          </Group>
        ))}
      </ul>
    </Card>
  );
}
