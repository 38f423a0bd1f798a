import { inSlices } from '@/lib/kube/slices';
import { Throttle } from '@/lib/model/common/throttle';
import type { WorkRecord } from '@/lib/model/records';
import { isUnfinished } from '@/lib/model/vocabulary';
import type { DeadEnd } from '@/lib/model/workloads/why';
import type { QueueStatus } from '@/lib/schedulers/scheduler';
import type { SourceChanges, SourceRules } from './source-parts';

// While queues keep changing, passes over all work take at most 5% of the process's time.
const PASS_THROTTLE = { timeShare: 0.05, maxRestMs: 10_000 };

function isUnsettled({ progress, warnings, state }: QueueStatus): boolean {
  return progress !== undefined || warnings.length > 0 || state === 'held' || state === 'unknown';
}

/** The few queues and workloads of a source that may need attention, so that nobody has to look at them all. */
export class AttentionIndex {
  /** Ids of queues that are not simply open. */
  readonly queues = new Set<string>();
  /** Work that cannot go on without help, now or from a known time, by UID. */
  private readonly deadEnds = new Map<string, DeadEnd & { queue: string }>();
  /** Ids of queues whose status can change with time alone, as when a drain becomes overdue. */
  private readonly unsettled = new Set<string>();
  private revisitedAt = -Infinity;
  private judgedAt = -1;
  private readonly passes = new Throttle(() => this.judgeAll(), PASS_THROTTLE);

  constructor(private readonly source: SourceRules & { touchQueue(id: string): void }) {}

  advance({ queues, work, everything }: SourceChanges): void {
    const { store } = this.source;
    for (const id of queues) {
      const queue = store.queue(id);
      const queueStatus = queue && this.source.queueStatus(queue);
      if (queueStatus && (queueStatus.state !== 'open' || queueStatus.warnings.length > 0))
        this.queues.add(id);
      else this.queues.delete(id);
      if (queueStatus && isUnsettled(queueStatus)) this.unsettled.add(id);
      else this.unsettled.delete(id);
    }
    // The end of the first list starts a pass over all work.
    if (this.source.watches.coverage === 'none') return this.deadEnds.clear();
    for (const uid of work) this.judge(uid);
    if (!everything && this.judgedAt === store.revision.queues) return;
    this.judgedAt = store.revision.queues;
    this.passes.request();
  }

  /** The work that is at a dead end now. */
  *stuckWork(): Iterable<{ code: DeadEnd['code']; work: WorkRecord }> {
    const now = this.source.schedulerState.now();
    for (const [uid, { code, from = now }] of this.deadEnds) {
      const work = from <= now && this.source.store.work(uid);
      if (work) yield { code, work };
    }
  }

  /** Notifies the views of what may have changed since the last call just because time passed. */
  revisit(): void {
    const now = this.source.schedulerState.now();
    for (const id of this.unsettled) this.source.touchQueue(id);
    for (const { queue, from = -Infinity } of this.deadEnds.values())
      if (from > this.revisitedAt && from <= now) this.source.touchQueue(queue);
    this.revisitedAt = now;
  }

  /** Checks one workload again. Returns the queues whose stuck work changed. */
  private judge(uid: string): string[] {
    const { store, driver } = this.source;
    const work = store.work(uid);
    const before = this.deadEnds.get(uid);
    const found = work && isUnfinished(work.state) ? driver.work.deadEnd?.(work) : undefined;
    const after = work && found && { ...found, queue: work.queue };
    if (before?.code === after?.code && before?.from === after?.from && before?.queue === after?.queue)
      return [];
    if (after) this.deadEnds.set(uid, after);
    else this.deadEnds.delete(uid);
    return [before?.queue, after?.queue].filter((id) => id !== undefined);
  }

  /** A change to one quota can affect any work in its tree. Changes during a pass share the next pass. */
  private async judgeAll(): Promise<void> {
    const changed = new Set<string>();
    await inSlices([...this.source.store.allWork()], ({ uid }) => {
      for (const id of this.judge(uid)) changed.add(id);
    });
    for (const id of changed) this.source.touchQueue(id);
  }
}
