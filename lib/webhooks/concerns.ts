// The entries of Needs attention as events. Stuck drains and budgets have types of their own.

import type { Concern } from '@/lib/model/queues/attention';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { paths } from '@/lib/paths';
import type { ViewerContext } from '@/lib/viewer/context';
import { concernsOf } from '@/lib/views/attention';
import type { EventType, WebhookEvent } from './event';

function typeOf({ cluster }: ViewerContext, { code, queue }: Concern): EventType {
  if (code === 'budgetAtRisk' || code === 'budgetPassed') return 'budget';
  const source = code === 'stalled' || code === 'finishedWorkHolds' ? cluster.sourceOf(queue) : undefined;
  const record = source?.store.queue(queue);
  return record && source?.queueStatus(record).state === 'draining' ? 'drain.stuck' : 'attention';
}

/** An entry stays the same one while its counts change. Only their words tell a queue's warnings apart. */
function keyOf({ code, title, queue, stop, link, message }: Concern): string {
  const warning = code === 'queueWarning' && message.replace(/[\d,.]+|s\b/g, '');
  return JSON.stringify([code, title, queue, stop, link, warning]);
}

function linkOf({ link, workloads, queue, cluster }: Concern): string {
  if (link) return link;
  if (workloads) return paths.workloads({ ...workloads, cluster });
  return queue ? paths.queue({ id: queue, cluster }) : paths.queues();
}

export function concernEvents(context: ViewerContext): WebhookEvent[] {
  const events = new Map<string, WebhookEvent>();
  for (const concern of concernsOf(context)) {
    const { code, title, message, queue, since } = concern;
    const key = keyOf(concern);
    const alike = events.get(key);
    // One drain can be stuck for several reasons.
    if (alike) alike.message += ` ${message}`;
    else
      events.set(key, {
        type: typeOf(context, concern),
        key,
        subject: queue,
        title: queue ? `${title}: ${queueLabel(queue)}` : title,
        message,
        link: linkOf(concern),
        details: { code, queue: queue || undefined, since },
      });
  }
  return [...events.values()];
}
