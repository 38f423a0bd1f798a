import { Layers, Search } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useQueueItems } from '@/components/actions/use-action-items';
import { ACTIONS } from '@/components/actions/wording';
import { type Command, splitVerb } from '@/components/shell/command';
import { useView } from '@/lib/client/live';
import { useCanAct, useSession } from '@/lib/client/queries';
import { matchesSearch } from '@/lib/client/queue-filter';
import { compareNames, plural } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { REQUESTABLE_ACTIONS } from '@/lib/model/vocabulary';
import { paths } from '@/lib/paths';
import { useQueuePath } from './queue-link';
import { QueueStateBadge } from './state-badge';

const SHOWN = 6;

/** The best first. Of two that match alike, one that is `preferred` comes first. */
function matches(
  queues: Queue[],
  search: string,
  preferred: (queue: Queue) => unknown = () => true,
): Queue[] {
  const rank = (queue: Queue): number =>
    (queue.name === search ? 0 : queue.name.startsWith(search) ? 2 : 4) + (preferred(queue) ? 0 : 1);
  return queues
    .filter((queue) => matchesSearch(queue, search))
    .sort((a, b) => rank(a) - rank(b) || compareNames(a.id, b.id));
}

/** The palette's results: "res" goes to research, and "hold res" asks to hold it. */
export function useQueueCommands(search: string): { visits: Command[]; actions: Command[] } {
  const router = useRouter();
  const pathOf = useQueuePath();
  const itemsOf = useQueueItems();
  const several = (useSession()?.clusters.length ?? 1) > 1;
  const queues = useView('queues').data?.queues ?? [];
  const { action, rest } = splitVerb(search, useCanAct() ? REQUESTABLE_ACTIONS : []);
  const about = (queue: Queue): Pick<Command, 'hint' | 'badge'> => ({
    hint: several ? `${queue.kind} in ${queue.cluster}` : queue.kind,
    badge: <QueueStateBadge queue={queue} />,
  });

  const found = matches(queues, search);
  const visits: Command[] = found.slice(0, SHOWN).map((queue) => ({
    ...about(queue),
    key: queue.uid,
    icon: Layers,
    label: queueLabel(queue.id),
    run: () => router.push(pathOf(queue)),
  }));
  if (search && found.length > SHOWN) {
    const run = (): void => router.push(paths.queues({ q: search }));
    visits.push({ key: 'queues', icon: Search, label: `See all ${plural(found.length, 'queue')}`, run });
  }
  if (!action) return { visits, actions: [] };

  const offering = queues.filter(({ actions }) => actions[action]);
  const actions = matches(offering, rest, ({ actions }) => actions[action]?.allowed)
    .slice(0, SHOWN)
    .flatMap((queue) =>
      itemsOf(queue)
        .filter((item) => item.action === action)
        .map(({ icon, disabled, description, onSelect }) => ({
          ...about(queue),
          ...(!queue.actions[action]?.allowed && { hint: description, disabled }),
          key: `${action} ${queue.uid}`,
          icon,
          label: `${ACTIONS[action].verb} ${queueLabel(queue.id)}`,
          run: onSelect,
        })),
    );
  return { visits, actions };
}
