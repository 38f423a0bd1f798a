import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Cluster, ClusterChanges } from '@/lib/cluster/cluster';
import { unless } from '@/lib/kube/errors';
import { DAY_MS, pause } from '@/lib/model/common/clock';
import type { Engine } from '@/lib/operations/engine';
import { type StopEntry, type StopStatus, stopStatusSchema } from '@/lib/stops/resource/definition';
import { isFinished, RESTORE_FINALIZER, type StopRecord } from '@/lib/stops/resource/record';
import { SponsorReviews } from './sponsors';
import { statusOf } from './status';
import { Steps } from './steps';
import { idsOf, lookAt } from './survey';

const IDLE_MS = 2_000;
const WITHOUT_STOPS_MS = 60_000;
// However many queues are stopped, passes take no more than this share of the process's time.
const TIME_SHARE = 0.2;
const MIN_GAP_MS = 20;
const YIELD_AFTER_MS = 20;
// A status of 2,000 queues is 400 KB, so it is written every few seconds; a small one at once.
const WRITE_GAP_MS_PER_QUEUE = 2;
const SMALL_STOP = 50;
/** For finished stops that Sluice created. Others stay, since a GitOps tool would only create them again. */
const RETENTION = { days: 7, count: 500, perSchedule: 5 };

/** Carries out the QueueStops of one cluster. All state that must survive a restart is in their status. */
export class QueueStopReconciler {
  private readonly steps: Steps;
  private readonly sponsors: SponsorReviews;
  private readonly writableAt = new Map<string, number>();
  private watched: ReadonlySet<string> = new Set();
  private wakeUp = new AbortController();
  private busyMs = 0;

  constructor(
    private readonly cluster: Cluster,
    engine: Engine,
    private readonly leads: () => boolean,
  ) {
    this.steps = new Steps(cluster, engine, () => this.wakeUp.abort());
    this.sponsors = new SponsorReviews(cluster, () => this.wakeUp.abort());
    cluster.subscribe((changes) => this.concerns(changes) && this.wakeUp.abort());
  }

  async pass(): Promise<void> {
    const { stops: store } = this.cluster;
    this.wakeUp = new AbortController();
    this.busyMs = 0;
    if (!this.mayAct()) return;
    const unfinished = store.all().filter((stop) => !isFinished(stop));
    this.sponsors.refresh(unfinished);
    const statuses = await this.survey(unfinished);
    const failures: unknown[] = [];
    // One stop that cannot be written must not hold up the others. One that has changed gets another pass.
    const attempt = async (write: () => Promise<void>): Promise<void> => {
      if (this.mayAct())
        await unless(write(), 'conflict', 'notFound').catch((error: unknown) => failures.push(error));
    };
    for (const [stop, status] of statuses) await attempt(() => this.record(stop, status));
    const finished = store.all().filter(isFinished);
    for (const stop of finished.filter(({ finalizers }) => finalizers.includes(RESTORE_FINALIZER)))
      await attempt(() => store.setFinalizer(stop, false));
    for (const stop of prunable(finished, this.cluster.clock.now())) await attempt(() => store.remove(stop));
    if (failures.length > 0) throw failures[0];
  }

  /** Waits for a change that concerns a stop, or for the next start, drain or end time. */
  async rest(signal: AbortSignal): Promise<void> {
    const { clock, stops } = this.cluster;
    const { wakeUp } = this;
    const now = clock.now();
    const waits = stops
      .all()
      .flatMap(({ spec }) => [spec.start, spec.drainAt, spec.end])
      .map((time) => Date.parse(time ?? '') - now)
      .filter((ms) => ms > 0 && ms < IDLE_MS);
    const wake = (): void => wakeUp.abort();
    signal.addEventListener('abort', wake);
    const restMs = stops.all().length > 0 ? Math.min(IDLE_MS, ...waits) : WITHOUT_STOPS_MS;
    if (!signal.aborted) await pause(clock, restMs, wakeUp.signal);
    signal.removeEventListener('abort', wake);
    // A real timer, not the injected clock, because this limits CPU use.
    await setTimeout(Math.max(MIN_GAP_MS, this.busyMs / TIME_SHARE), undefined, { signal }).catch(() => {});
  }

  private mayAct(): boolean {
    return this.leads() && !this.cluster.stops.fault && this.cluster.actions.installed;
  }

  private concerns({ stops, sources }: ClusterChanges): boolean {
    return (
      stops ||
      [...sources].some(([{ store }, { queues }]) =>
        [...queues].some((id) => {
          const queue = store.queue(id);
          return (
            this.watched.has(id) || (queue !== undefined && this.cluster.stops.covering(queue).length > 0)
          );
        }),
      )
    );
  }

  /** Starts the steps that are due, parents first, and gives each stop's status as it should be. */
  private async survey(stops: StopRecord[]): Promise<Map<StopRecord, StopStatus>> {
    const { cluster, steps } = this;
    const now = cluster.clock.now();
    let sliceBegan = performance.now();
    const reach = new Map(stops.map((stop) => [stop, idsOf(cluster, stop, now)]));
    const byQueue = new Map<string, StopRecord[]>();
    for (const [stop, { ids }] of reach)
      for (const id of ids) byQueue.set(id, [...(byQueue.get(id) ?? []), stop]);
    this.watched = new Set(byQueue.keys());

    const found = new Map(stops.map((stop) => [stop, new Map<string, StopEntry | undefined>()]));
    const depths = new Map(
      [...byQueue.keys()].map((id) => [id, cluster.sourceOf(id)?.store.ancestors(id).length ?? 0]),
    );
    for (const [id] of [...depths].sort((a, b) => a[1] - b[1])) {
      const { entries, move } = lookAt(cluster, steps, id, byQueue.get(id) ?? [], now);
      for (const [stop, entry] of entries) found.get(stop)?.set(id, entry);
      if (move && this.mayAct()) steps.offer(move);
      if (performance.now() - sliceBegan < YIELD_AFTER_MS) continue;
      this.busyMs += performance.now() - sliceBegan;
      await setImmediate();
      sliceBegan = performance.now();
    }
    this.busyMs += performance.now() - sliceBegan;
    steps.keepOnly(
      new Set([...this.watched].flatMap((id) => cluster.sourceOf(id)?.store.queue(id)?.uid ?? [])),
    );
    for (const uid of this.writableAt.keys())
      if (!stops.some((stop) => stop.uid === uid)) this.writableAt.delete(uid);

    return new Map(
      [...reach].map(([stop, { ids, leftOut }]) => {
        const entries = ids.flatMap((id) => found.get(stop)?.get(id) ?? []);
        return [stop, statusOf(stop, entries, leftOut, now, this.sponsors.of(stop))];
      }),
    );
  }

  /** Adds the finalizer before the status, so that deleting the stop cannot lose the queues' earlier state. */
  private async record(stop: StopRecord, status: StopStatus): Promise<void> {
    const { stops: store, logger, name } = this.cluster;
    const { queues = [], phase } = status;
    const unguarded = !stop.finalizers.includes(RESTORE_FINALIZER) && !stop.deleting;
    if (unguarded && queues.some(({ memory }) => memory)) return store.setFinalizer(stop, true);
    if (JSON.stringify(stopStatusSchema.parse(status)) === JSON.stringify(stop.status)) return;
    if (queues.length > SMALL_STOP && performance.now() < (this.writableAt.get(stop.uid) ?? 0)) return;
    await store.setStatus(stop, status);
    this.writableAt.set(stop.uid, performance.now() + queues.length * WRITE_GAP_MS_PER_QUEUE);
    if (phase !== stop.status.phase)
      logger.info({ cluster: name, stop: stop.name, phase }, 'stop changed phase');
  }
}

function prunable(finished: StopRecord[], now: number): StopRecord[] {
  const endOf = ({ status }: StopRecord): number => Date.parse(status.endedAt ?? '') || now;
  const made = finished
    .filter(({ requestedBy, window, deleting }) => (requestedBy ?? window) !== undefined && !deleting)
    .sort((a, b) => endOf(b) - endOf(a));
  const ranks = new Map<string | undefined, number>();
  return made.filter((stop) => {
    // Each schedule has its own allowance, so that a frequent one pushes out no other stops.
    const owner = stop.window?.schedule.uid;
    const rank = (ranks.get(owner) ?? 0) + 1;
    ranks.set(owner, rank);
    return (
      rank > (owner ? RETENTION.perSchedule : RETENTION.count) || now - endOf(stop) > RETENTION.days * DAY_MS
    );
  });
}
