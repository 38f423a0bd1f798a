import { Layers } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useQueueItems } from '@/components/actions/use-action-items';
import type { Command } from '@/components/shell/command-palette';
import { useCanAct, useQueues } from '@/lib/client/queries';
import { matchesSearch } from '@/lib/client/queue-filter';

import type { Queue } from '@/lib/model/queue';
import { queueLabel } from '@/lib/model/queue-id';
import { REQUESTABLE_ACTIONS } from '@/lib/model/vocabulary';
import { useQueuePath } from './queue-link';
import { QueueStateBadge } from './state-badge';

const MOST_RESULTS = 8;

function bestMatches(queues: Queue[], search: string): Queue[] {
  const rank = ({ name }: Queue): number => (name === search ? 0 : name.startsWith(search) ? 1 : 2);

  return queues
    .filter((queue) => matchesSearch(queue, search))
    .sort((a, b) => rank(a) - rank(b) || (a.id < b.id ? -1 : 1))
    .slice(0, MOST_RESULTS);
}

/** The palette's results: "res" goes to research, and "hold res" asks to hold it. */
export function useQueueCommands(text: string): Command[] {
  const router = useRouter();
  const pathOf = useQueuePath();
  const itemsOf = useQueueItems();
  const canAct = useCanAct();
  const queues = useQueues().data?.queues ?? [];
  const search = text.trim().toLowerCase();
  const [verb, ...words] = search.split(/\s+/);
  const action = REQUESTABLE_ACTIONS.find((name) => canAct && name === verb);
  const about = (queue: Queue): Pick<Command, 'hint' | 'badge'> => ({
    hint: queue.kind,
    badge: <QueueStateBadge queue={queue} />,
  });

  const visits = bestMatches(queues, search).map((queue) => ({
    ...about(queue),
    key: queue.uid,
    icon: Layers,
    label: queueLabel(queue.id),
    run: () => router.push(pathOf(queue)),
  }));
  const able = action ? queues.filter(({ actions }) => actions[action]?.allowed) : [];
  const actions = bestMatches(able, words.join(' ')).flatMap((queue) =>
    itemsOf(queue)
      .filter((item) => item.action === action)
      .map(({ icon, label, onSelect }) => ({
        ...about(queue),
        key: `${action} ${queue.uid}`,
        icon,
        label: `${label} ${queueLabel(queue.id)}`,
        run: onSelect,
      })),
  );
  return [...visits, ...actions].slice(0, MOST_RESULTS);
}
