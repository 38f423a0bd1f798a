import Link from 'next/link';
import { Fragment, type ReactNode } from 'react';
import { QueueLink } from '@/components/queues/queue-link';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Entry, EntryList } from '@/components/ui/entry-list';
import type { Tone } from '@/components/ui/tone';
import { useView } from '@/lib/client/live';
import { capitalize, formatNumber } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import type { Worker } from '@/lib/model/queues/worker';
import { paths } from '@/lib/paths';

const TONES: Record<Worker['status'], Tone> = {
  active: 'green',
  inactive: 'red',
  missing: 'red',
  unknown: 'grey',
};
const NAMED_QUEUES = 12;

function WorkerBadge({ worker: { status } }: { worker: Worker }): ReactNode {
  return (
    <Badge tone={TONES[status]} mark="dot">
      {capitalize(status)}
    </Badge>
  );
}

/** "3 running · 2 offered". */
function load({ counts, status }: Worker): string {
  if (!counts) return 'Its work is unknown';
  const parts = (['running', 'draining', 'offered'] as const).flatMap((phase) =>
    counts[phase] > 0 ? `${formatNumber(counts[phase])} ${phase}` : [],
  );
  if (parts.length === 0) return 'No work';
  return `${parts.join(' · ')}${status === 'active' ? '' : ', when last heard'}`;
}

function WorkerEntry({ worker }: { worker: Worker }): ReactNode {
  const { name, cluster, status, since, message, queues } = worker;
  const heading = (
    <>
      <Link
        href={paths.workloads({ worker: name, cluster })}
        prefetch={false}
        title="See its work"
        className="link font-medium"
      >
        {name}
      </Link>{' '}
      <WorkerBadge worker={worker} /> <span className="text-soft tabular-nums">{load(worker)}</span>
    </>
  );
  return (
    <Entry heading={heading} time={since} lasting>
      {status !== 'active' && (
        <p className="text-ink">
          {status === 'inactive' && 'The manager cannot reach it: '}
          {message}
        </p>
      )}
      <p className="text-dim">
        {queues.length > 0 ? 'Takes work from ' : 'No queue dispatches to it'}
        {queues.slice(0, NAMED_QUEUES).map((id, index) => (
          <Fragment key={id}>
            {index > 0 && ', '}
            <QueueLink queue={{ id, cluster }} />
          </Fragment>
        ))}
        {queues.length > NAMED_QUEUES && ` and ${formatNumber(queues.length - NAMED_QUEUES)} more`}
      </p>
    </Entry>
  );
}

export function WorkerEntries({ workers }: { workers: Worker[] }): ReactNode {
  return (
    <EntryList label="Workers">
      {workers.map((worker) => (
        <WorkerEntry key={worker.name} worker={worker} />
      ))}
    </EntryList>
  );
}

/** Nothing, for a queue whose work runs in its own cluster. */
export function QueueWorkersCard({ queue: { id, parent, cluster } }: { queue: Queue }): ReactNode {
  const all = useView('workers', { cluster }).data?.workers ?? [];
  const workers = all.filter(({ queues }) => queues.includes(id) || queues.includes(parent ?? ''));
  if (workers.length === 0) return null;
  return (
    <Card title="Dispatches to">
      <ul className="divide-y">
        {workers.map((worker) => (
          <li key={worker.name} className="flex h-10 items-center justify-between gap-3 px-4">
            <span title={worker.name} className="truncate font-medium">
              {worker.name}
            </span>{' '}
            <WorkerBadge worker={worker} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
