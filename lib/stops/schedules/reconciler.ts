import type { Cluster } from '@/lib/cluster/cluster';
import { isKubeError, messageOf, unless } from '@/lib/kube/errors';
import { isoTime, pause } from '@/lib/model/common/clock';
import { LIMITS } from '@/lib/model/common/limits';
import { plural, sentence } from '@/lib/model/common/words';
import type { WindowSpan } from '@/lib/model/stops/repeat';
import { OUTSIDE } from '@/lib/model/vocabulary';
import { isFinished, SCHEDULE_FINALIZER, type StopRecord } from '@/lib/stops/resource/record';
import { SCHEDULE_KIND } from '@/lib/stops/resource/schedule-definition';
import {
  type ScheduleRecord,
  stopMetadataOf,
  stopNameOf,
  stopSpecOf,
} from '@/lib/stops/resource/schedule-record';
import { sameStatus, statusOf } from './status';
import { dueWindow, isOutdated, stopsOfSchedule } from './windows';

const IDLE_MS = 2_000;
const WITHOUT_SCHEDULES_MS = 60_000;
const GAP_MS = 50;

/**
 * Keeps a QueueStop ready for the next window of each QueueStopSchedule. A stop is made with a finalizer, which
 * goes once `status.made` has its window, so a skip is never forgotten, wherever the leader is killed.
 */
export class ScheduleReconciler {
  /** By the schedule's UID: why its last stop could not be made. */
  private readonly refusals = new Map<string, string>();
  private seen = 0;

  constructor(
    private readonly cluster: Cluster,
    private readonly leads: () => boolean,
  ) {}

  /** Takes back the stops that must not start. It runs before each pass over the stops. */
  async withdraw(): Promise<void> {
    const { stops, schedules, clock } = this.cluster;
    await this.each(stops.all(), async (stop) => {
      const { window } = stop;
      if (!window || stop.deleting) return;
      const schedule = schedules.get(window.schedule.name);
      if (schedule?.uid !== window.schedule.uid) {
        // The garbage collector does the same, but may come after the stop has started.
        if (!(await schedules.exists(window.schedule))) await stops.remove(stop);
      } else if (isOutdated(schedule, { ...stop, window }, clock.now())) {
        const { user = `${SCHEDULE_KIND} ${schedule.name}`, via = OUTSIDE } = schedule.lastChange ?? {};
        await stops.withdraw(stop, user, via);
      }
    });
  }

  async pass(): Promise<void> {
    const { stops, schedules } = this.cluster;
    this.seen = this.revision;
    const uids = new Set(schedules.all().map(({ uid }) => uid));
    for (const uid of this.refusals.keys()) if (!uids.has(uid)) this.refusals.delete(uid);
    await this.each(stops.all().filter(isGuarded), async (stop) => {
      if (
        !stop.window ||
        !(uids.has(stop.window.schedule.uid) || (await schedules.exists(stop.window.schedule)))
      )
        await stops.setFinalizer(stop, false, SCHEDULE_FINALIZER);
    });
    await this.each(schedules.all(), (schedule) => this.tend(schedule));
  }

  /** A window's start changes its stop, and so ends the wait too. */
  async rest(signal: AbortSignal): Promise<void> {
    const { stops, schedules } = this.cluster;
    const restMs = stops.all().length + schedules.all().length > 0 ? IDLE_MS : WITHOUT_SCHEDULES_MS;
    await this.cluster.until(() => this.revision !== this.seen, restMs, signal);
    await pause(this.cluster.clock, GAP_MS, signal);
  }

  private get revision(): number {
    return this.cluster.stops.revision + this.cluster.schedules.revision;
  }

  /** One that fails must not hold up the others. One that has changed gets another pass. */
  private async each<Item>(items: Item[], work: (item: Item) => Promise<void>): Promise<void> {
    const { stops, schedules } = this.cluster;
    const failures: unknown[] = [];
    for (const item of items)
      if (this.leads() && !stops.fault && !schedules.fault)
        await unless(work(item), 'conflict', 'notFound').catch((error: unknown) => failures.push(error));
    if (failures.length > 0) throw failures[0];
  }

  private async tend(schedule: ScheduleRecord): Promise<void> {
    const { stops, schedules, clock } = this.cluster;
    const now = clock.now();
    const own = stopsOfSchedule(stops.all(), schedule);
    const { window, obstacle = window && this.obstacle() } = dueWindow(schedule, own, now);
    if (!window) this.refusals.delete(schedule.uid);
    const status = statusOf(schedule, own, now, obstacle ?? this.refusals.get(schedule.uid));
    const namesake = window && stops.get(stopNameOf(schedule, window.start));
    // A stop that was orphaned by an earlier schedule of this name stands for the window.
    if (window && namesake && !namesake.window)
      status.made = [...(status.made ?? []), isoTime(window.start)].sort();
    const makes = window && !obstacle && !namesake;
    // Before a stop is made, this write also fails if another replica has got further than this one has seen.
    if (makes || !sameStatus(status, schedule.status)) await schedules.setStatus(schedule, status);
    for (const stop of own) {
      if (isGuarded(stop)) await stops.setFinalizer(stop, false, SCHEDULE_FINALIZER);
      if (stop.window.withdrawn && !stop.deleting) await stops.remove(stop);
    }
    if (makes && this.leads()) await this.make(schedule, window);
  }

  private obstacle(): string | undefined {
    const unfinished = this.cluster.stops.all().filter((stop) => !isFinished(stop));
    return unfinished.length >= LIMITS.unfinishedStops
      ? `The cluster has ${plural(LIMITS.unfinishedStops, 'stop')} already. End some.`
      : undefined;
  }

  private async make(schedule: ScheduleRecord, window: WindowSpan): Promise<void> {
    const { stops, logger, name } = this.cluster;
    try {
      const stop = await stops.add(stopMetadataOf(schedule, window.start), stopSpecOf(schedule.spec, window));
      this.refusals.delete(schedule.uid);
      logger.info({ cluster: name, schedule: schedule.name, stop: stop.name }, 'stop created for a window');
    } catch (error) {
      if (!isKubeError(error, 'conflict')) this.refusals.set(schedule.uid, sentence(messageOf(error)));
      throw error;
    }
  }
}

function isGuarded({ finalizers }: StopRecord): boolean {
  return finalizers.includes(SCHEDULE_FINALIZER);
}
