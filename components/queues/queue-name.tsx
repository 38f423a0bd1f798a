import type { ReactNode } from 'react';
import { shortNamespace } from '@/lib/client/format';
import { parseQueueId } from '@/lib/model/queues/queue-id';

/** For a line that is cut short when it is too long. */
export function QueueName({ id }: { id: string }): ReactNode {
  const { namespace, name = id } = parseQueueId(id) ?? {};
  return (
    <>
      {namespace && <span className="text-dim font-normal">{shortNamespace(namespace)}/</span>}
      {name}
    </>
  );
}
