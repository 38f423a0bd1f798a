import Link from 'next/link';
import { memo, type ReactNode } from 'react';
import { useSession } from '@/lib/client/queries';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { paths, type QueueRef } from '@/lib/paths';
import { QueueName } from './queue-name';

/** A queue's address names its cluster only where there are several. */
export function useQueuePath(): (queue: QueueRef) => string {
  const oneCluster = useSession()?.clusters.length === 1;
  return ({ id, cluster }) => paths.queue({ id, cluster: oneCluster ? undefined : cluster });
}

interface Props {
  queue: QueueRef;
  className?: string;
  /** It stands on a line that is cut short. Otherwise its whole name wraps with the text. */
  oneLine?: boolean;
  /** Its name, unless given. */
  children?: ReactNode;
}

export const QueueLink = memo(function QueueLink({
  queue,
  className = 'link',
  oneLine,
  children,
}: Props): ReactNode {
  const label = queueLabel(queue.id);
  return (
    <Link
      href={useQueuePath()(queue)}
      prefetch={false}
      title={label}
      aria-label={oneLine ? label : undefined}
      className={className}
    >
      {children ?? (oneLine ? <QueueName id={queue.id} /> : label)}
    </Link>
  );
});
