import { useActionDialog } from '@/components/shell/use-action-dialog';
import type { MenuItem } from '@/components/ui/menu';
import { stopsInTheWay } from '@/lib/client/stops';
import { LIMITS } from '@/lib/model/common/limits';
import { plural } from '@/lib/model/common/words';
import type { Availability, Queue } from '@/lib/model/queues/queue';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { QUEUE_ACTIONS, REQUESTABLE_ACTIONS, type RequestableAction } from '@/lib/model/vocabulary';
import { useStartBatch } from './use-start-batch';
import { ACTIONS } from './wording';

export interface ActionItem extends MenuItem {
  action: RequestableAction;
}

function item(
  action: RequestableAction,
  { allowed, reason, withTime }: Availability,
  onSelect: () => void,
): ActionItem {
  const { verb, effect, icon } = ACTIONS[action];
  const description = allowed ? effect : withTime ? `${reason} Plan one for later.` : reason;
  return {
    action,
    label: withTime ? `${verb} later` : verb,
    icon,
    description,
    disabled: !allowed && !withTime,
    danger: action === 'delete',
    onSelect,
  };
}

/** What can be done to a queue, for a menu, a row of buttons or the palette. The server says what is allowed. */
export function useQueueItems(): (queue: Queue) => ActionItem[] {
  const show = useActionDialog();
  return (queue) =>
    REQUESTABLE_ACTIONS.flatMap((action) => {
      const availability = queue.actions[action];
      const open = (): void => {
        const stops = action === 'open' ? stopsInTheWay([queue]) : [];
        show(({ ActionDialog, EndStopDialog }) =>
          stops.length > 0 ? (
            <EndStopDialog stops={stops} opening={queueLabel(queue.id)} />
          ) : (
            <ActionDialog queue={queue} action={action} />
          ),
        );
      };
      return availability ? [item(action, availability, open)] : [];
    });
}

/** The same for many queues. An action is offered if any of them allows it; the preview names the others. */
export function useBatchItems(
  queues: Queue[],
  { cohort, onStarted }: { cohort?: string; onStarted?: () => void },
): ActionItem[] {
  const start = useStartBatch();
  return QUEUE_ACTIONS.map((action) => {
    const each = queues.map(({ actions }) => actions[action]);
    const availability =
      queues.length > LIMITS.batchQueues
        ? { allowed: false, reason: `Select at most ${plural(LIMITS.batchQueues, 'queue')} at once.` }
        : (each.find(({ allowed }) => allowed) ??
          each.find(({ withTime }) => withTime) ??
          each[0] ?? { allowed: false });
    return item(action, availability, () => start({ action, queues, cohort }, onStarted));
  });
}

/** Delete stands apart from the rest. */
export function menuGroups(items: ActionItem[]): ActionItem[][] {
  return [items.filter(({ danger }) => !danger), items.filter(({ danger }) => danger)];
}
