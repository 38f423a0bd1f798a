import type { ClusterEvent } from '@/lib/model/common/schemas';
import type { KubeClient } from './client';
import { number, shape, text, time } from './lenient';
import { EVENTS, type KubeObject } from './types';

const MAX_EVENTS = 200;

const eventSchema = shape({
  type: text,
  reason: text,
  message: text,
  count: number,
  lastTimestamp: time,
  eventTime: time,
  series: shape({ count: number, lastObservedTime: time }),
  source: shape({ component: text }),
  reportingComponent: text,
});

export function readEvent(object: KubeObject): ClusterEvent {
  const event = eventSchema.parse(object);
  return {
    uid: object.metadata.uid,
    type: event.type ?? 'Normal',
    reason: event.reason ?? '',
    message: event.message ?? '',
    count: event.series.count ?? event.count ?? 1,
    at:
      event.series.lastObservedTime ??
      event.lastTimestamp ??
      event.eventTime ??
      object.metadata.creationTimestamp,
    from: event.reportingComponent || event.source.component,
  };
}

/** Newest first. Events about an object without a namespace lie in `default`. */
export async function eventsAbout(
  client: KubeClient,
  { uid, namespace = 'default' }: { uid: string; namespace?: string | undefined },
): Promise<ClusterEvent[]> {
  const events = await client.list(EVENTS, { namespace, fieldSelector: `involvedObject.uid=${uid}` });
  return events
    .map(readEvent)
    .sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
    .slice(0, MAX_EVENTS);
}
