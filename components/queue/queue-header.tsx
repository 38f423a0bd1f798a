import type { ReactNode } from 'react';
import { ActionButtons } from '@/components/actions/action-buttons';
import { useQueueItems } from '@/components/actions/use-action-items';
import { FitButton } from '@/components/fit/fit-button';
import { useQueuePath } from '@/components/queues/queue-link';
import { QueueStateBadge } from '@/components/queues/state-badge';
import { ChangeQuotaButton } from '@/components/quota/edit/buttons';
import { Breadcrumbs, type Crumb } from '@/components/ui/breadcrumbs';
import { PageHeader } from '@/components/ui/page-header';
import { clusterLabel } from '@/lib/client/format';
import { useView } from '@/lib/client/live';
import { useCanAct } from '@/lib/client/queries';
import { cohortPath } from '@/lib/client/queue-tree';
import type { Queue, QueueDetail } from '@/lib/model/queues/queue';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { paths } from '@/lib/paths';

function useCrumbs(queue: Queue | undefined): Crumb[] {
  const pathOf = useQueuePath();
  const all = { label: 'Queues', href: paths.queues() };
  if (queue?.parent)
    return [
      all,
      { label: queueLabel(queue.parent), href: pathOf({ id: queue.parent, cluster: queue.cluster }) },
    ];
  const cohorts = queue ? cohortPath(queue) : [];
  return [all, ...cohorts.map((name) => ({ label: `Cohort ${name}`, href: paths.queues({ q: name }) }))];
}

export function QueueHeader({ id, queue }: { id: string; queue: QueueDetail | undefined }): ReactNode {
  const itemsOf = useQueueItems();
  const crumbs = useCrumbs(queue);
  const canAct = useCanAct();
  const grantor = queue?.feedsParent ? queue.parent : !queue?.namespace && id;
  const source = useView('queues').data?.sources.find(({ scheduler }) => scheduler === queue?.scheduler);
  return (
    <div>
      <Breadcrumbs above={crumbs} current={queue?.name} />
      <PageHeader
        title={queueLabel(id)}
        badge={
          queue && (
            <span role="status" aria-label="State" className="flex">
              <QueueStateBadge queue={queue} />
            </span>
          )
        }
        actions={
          queue && (
            <div className="flex flex-wrap items-center gap-2">
              <FitButton
                queue={id}
                namespaces={queue.namespace ? [queue.namespace] : []}
                clusters={[queue.cluster]}
              />
              {grantor && <ChangeQuotaButton id={grantor} cluster={queue.cluster} />}
              {canAct && <ActionButtons items={itemsOf(queue)} />}
            </div>
          )
        }
      >
        {queue ? `${source?.title ?? ''} ${queue.kind} in ${clusterLabel(queue.cluster)}` : '\u00a0'}
      </PageHeader>
    </div>
  );
}
