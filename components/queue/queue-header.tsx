import { ChevronRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { ActionButtons } from '@/components/actions/action-buttons';
import { useQueueItems } from '@/components/actions/use-action-items';
import { QueueLink } from '@/components/queues/queue-link';
import { QueueStateBadge } from '@/components/queues/state-badge';
import { PageHeader } from '@/components/ui/page-header';
import { useCanAct, useQueues } from '@/lib/client/queries';
import type { Queue } from '@/lib/model/queue';
import { queueLabel } from '@/lib/model/queue-id';
import { paths } from '@/lib/paths';

const CRUMB = 'hover:text-ink truncate rounded-sm';

function Breadcrumbs({ queue }: { queue: Queue | undefined }): ReactNode {
  const divider = <ChevronRight aria-hidden className="size-3.5 shrink-0 opacity-60" />;
  return (
    <nav aria-label="Breadcrumb" className="text-dim mb-1 flex items-center gap-1">
      <Link href={paths.queues()} prefetch={false} className={`${CRUMB} shrink-0`}>
        Queues
      </Link>
      {divider}
      {queue?.parent ? (
        <>
          <QueueLink queue={{ id: queue.parent, cluster: queue.cluster }} className={CRUMB} />
          {divider}
        </>
      ) : (
        queue?.cohort && (
          <>
            <Link href={paths.queues({ q: queue.cohort })} prefetch={false} className={CRUMB}>
              Cohort {queue.cohort}
            </Link>
            {divider}
          </>
        )
      )}
      <span aria-current="page" className="text-soft truncate">
        {queue?.name}
      </span>
    </nav>
  );
}

export function QueueHeader({ id, queue }: { id: string; queue: Queue | undefined }): ReactNode {
  const itemsOf = useQueueItems();
  const canAct = useCanAct();
  const source = useQueues().data?.sources.find(({ scheduler }) => scheduler === queue?.scheduler);
  return (
    <div>
      <Breadcrumbs queue={queue} />
      <PageHeader
        title={queueLabel(id)}
        badge={
          queue && (
            <span role="status" aria-label="State" className="flex">
              <QueueStateBadge queue={queue} />
            </span>
          )
        }
        actions={queue && canAct && <ActionButtons items={itemsOf(queue)} />}
      >
        {queue ? `${source?.title ?? ''} ${queue.kind} in ${queue.cluster}` : '\u00a0'}
      </PageHeader>
    </div>
  );
}
