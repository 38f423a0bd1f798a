import type { ActionRecord } from '@/lib/model/actions/action-record';
import type { Scheduler } from '@/lib/schedulers/scheduler';
import { setsClosed, setsStop } from '@/lib/schedulers/shared/stops';
import { actionAt, authorOfStep, type StopRecord, switchesFor } from './record';

interface Facts {
  /** The unfinished stops on the queue. */
  stops: () => StopRecord[];
  scheduler: Scheduler;
  now: number;
}

/**
 * A switch can outlast the stop that set it, because another stop or an earlier hold keeps it so. Gives the
 * queue's records with such a switch credited to whoever keeps it now.
 */
export function creditedToHeirs(records: ActionRecord[], { stops, scheduler, now }: Facts): ActionRecord[] {
  return records.map((record) => {
    if (!record.stop || record.endedAt || !(setsStop(record) || setsClosed(record))) return record;
    const keepers = stops().filter((stop) => {
      const wants = switchesFor(actionAt(stop, now), scheduler);
      return setsStop(record) ? wants.stop === record.after.stop : wants.closed;
    });
    if (record.action !== 'restore' && keepers.some(({ name }) => name === record.stop)) return record;
    const [heir] = keepers.toSorted((a, b) => a.createdAt.localeCompare(b.createdAt));
    if (heir) return { ...record, user: authorOfStep(heir, record.after.stop), reason: heir.spec.reason };
    const beneath =
      record.action === 'restore' &&
      records.find(({ action, stop }) => action === record.after.stop && !stop);
    return beneath ? { ...record, user: beneath.user, reason: beneath.reason } : record;
  });
}
