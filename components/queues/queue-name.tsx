import type { ReactNode } from 'react';
import { NamespacedName } from '@/components/ui/namespaced-name';
import { parseQueueId } from '@/lib/model/queues/queue-id';

/** For a line that is cut short when it is too long. */
export function QueueName({ id }: { id: string }): ReactNode {
  const { namespace, name = id } = parseQueueId(id) ?? {};
  return namespace ? <NamespacedName namespace={namespace} name={name} /> : name;
}
