// The events of QueueStops, whoever made them.

import type { Cluster } from '@/lib/cluster/cluster';
import { HOUR_MS, isoTime } from '@/lib/model/common/clock';
import { formatInstant } from '@/lib/model/common/typed-time';
import { capitalize, listed, sentence } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { QueueStop } from '@/lib/model/stops/stop';
import { isTrouble } from '@/lib/model/stops/vocabulary';
import { paths } from '@/lib/paths';
import { describeStop } from '@/lib/stops/describe';
import { isFinished, isOver, type StopRecord, wasCalledOff } from '@/lib/stops/resource/record';
import type { ViewerContext } from '@/lib/viewer/context';
import type { WebhookEvent } from './event';

/** An end that no replica could send within this time is no longer news. */
const ENDED_MS = HOUR_MS;
const NAMED_QUEUES = 100;

type WindowType = Extract<WebhookEvent['type'], `window.${string}`>;

function startOf({ spec, createdAt }: StopRecord): number {
  return Date.parse(spec.start ?? createdAt);
}

function typeOf(stop: StopRecord, leadMs: number, now: number): WindowType | undefined {
  // An edit of its schedule takes a stop back, and makes another.
  if (stop.window?.withdrawn) return undefined;
  if (isFinished(stop)) {
    const endedAt = Date.parse(stop.status.endedAt ?? '');
    const unannounced = wasCalledOff(stop) && endedAt < startOf(stop) - leadMs;
    return now - endedAt < ENDED_MS && !unannounced ? 'window.ended' : undefined;
  }
  if (isOver(stop, now)) return undefined;
  if (stop.status.phase === 'Active') return 'window.begun';
  return startOf(stop) - leadMs <= now && now < startOf(stop) ? 'window.near' : undefined;
}

function titleOf(type: WindowType, { calledOff, phase }: QueueStop): string {
  if (type === 'window.near') return 'A window is near';
  if (type === 'window.begun') return 'A window has begun';
  return calledOff
    ? 'A window was called off'
    : phase === 'Missed'
      ? 'A window was missed'
      : 'A window has ended';
}

function messageOf(type: WindowType, stop: QueueStop): string {
  const { action, queues, start, drainAt, until, thenDelete, reason } = stop;
  const at = (time: string): string => formatInstant(Date.parse(time));
  const names = (some: QueueStop['queues']): string =>
    listed(
      some.map(({ id }) => queueLabel(id)),
      5,
    );
  const open = thenDelete ? 'until empty, to be deleted' : 'until someone ends it';
  const times = [drainAt && `draining at ${at(drainAt)}`, until ? `until ${at(until)}` : open];
  const troubled = queues.filter(({ result }) => isTrouble(result));
  return [
    [
      `${capitalize(action)} of ${names(queues) || 'no queue'}`,
      `from ${at(start)}`,
      ...(type === 'window.ended' ? [] : times.filter(Boolean)),
    ].join(', '),
    troubled.length > 0 && `It needs attention on ${names(troubled)}`,
    reason && `Reason: ${reason}`,
  ]
    .flatMap((part) => (part ? sentence(part) : []))
    .join(' ');
}

export class Windows {
  /** Deleted stops, as if they had ended. */
  private deleted: StopRecord[] = [];

  constructor(private readonly cluster: Cluster) {
    cluster.stops.listen((before, after) => {
      if (!before || after) return;
      const now = cluster.clock.now();
      const status = { ...before.status, phase: 'Ended' as const, endedAt: isoTime(now) };
      this.deleted = [
        ...this.deleted.filter((stop) => now - Date.parse(stop.status.endedAt ?? '') < ENDED_MS),
        isFinished(before) ? before : { ...before, deleting: true, status },
      ];
    });
  }

  events(context: ViewerContext, leadMs: number): WebhookEvent[] {
    const now = this.cluster.clock.now();
    return [...this.cluster.stops.all(), ...this.deleted].flatMap((record) => {
      const type = typeOf(record, leadMs, now);
      const stop = type && describeStop(context, record);
      if (!stop) return [];
      const { name, action, reason, start, drainAt, until, endedAt, phase, calledOff } = stop;
      const queues = stop.queues.slice(0, NAMED_QUEUES).map(({ id }) => id);
      return {
        type,
        key: `${type} ${record.uid} ${start}`,
        subject: name,
        title: titleOf(type, stop),
        message: messageOf(type, stop),
        link: paths.schedule({ stop: name }),
        details: { stop: name, action, reason, start, drainAt, until, endedAt, phase, calledOff, queues },
      };
    });
  }

  /** When the next window comes near. Infinite if none is planned. */
  nextNear(leadMs: number): number {
    const now = this.cluster.clock.now();
    const times = this.cluster.stops.all().map((stop) => startOf(stop) - leadMs);
    return times.reduce((next, time) => (time > now ? Math.min(next, time) : next), Infinity);
  }
}
