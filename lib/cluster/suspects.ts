import { setTimeout as rest } from 'node:timers/promises';
import { inSlices } from '@/lib/kube/slices';
import { MultiMap } from '@/lib/model/multimap';
import type { SchedulerSource, SourceChanges } from './source';

// While queues keep changing, passes over all work take a twentieth of the process. It is pacing, so by real time.
const REST_PER_PASS = 19;
const LONGEST_REST_MS = 10_000;

/** The few queues and workloads of a source that may need attention, so that nobody has to look at them all. */
export class Suspects {
  /** Ids of queues that are not simply open. */
  readonly queues = new Set<string>();
  /** UIDs of waiting work that can never fit, by the id of the queue that it was submitted to. */
  readonly misfits = new MultiMap<string, string>();
  private readonly queueOfMisfit = new Map<string, string>();
  private judgedAt = -1;
  private rescan: 'idle' | 'running' | 'due' = 'idle';

  constructor(private readonly source: SchedulerSource) {}

  advance({ queues, work, everything }: SourceChanges): void {
    const { store } = this.source;
    for (const id of queues) {
      const queue = store.queue(id);
      const standing = queue && this.source.standing(queue);
      if (standing && (standing.state !== 'open' || standing.warnings.length > 0)) this.queues.add(id);
      else this.queues.delete(id);
    }
    for (const uid of work) this.judge(uid);
    if (!everything && this.judgedAt === store.revision.queues) return;
    this.judgedAt = store.revision.queues;
    void this.judgeAll();
  }

  /** Gives the queues whose misfits changed. */
  private judge(uid: string): string[] {
    const work = this.source.store.work(uid);
    const before = this.queueOfMisfit.get(uid);
    const now = work?.state === 'pending' && this.source.driver.work.neverFits(work) ? work.queue : undefined;
    if (before === now) return [];
    if (before) this.misfits.delete(before, uid);
    if (now) this.misfits.add(now, uid);
    if (now) this.queueOfMisfit.set(uid, now);
    else this.queueOfMisfit.delete(uid);
    return [before, now].filter((id) => id !== undefined);
  }

  /** A change to one quota can decide for any work in its tree. Changes during a pass share the next. */
  private async judgeAll(): Promise<void> {
    if (this.rescan !== 'idle') return void (this.rescan = 'due');
    do {
      this.rescan = 'running';
      const startedAt = performance.now();
      const changed = new Set<string>();
      await inSlices([...this.source.store.allWork()], ({ uid }) => {
        for (const id of this.judge(uid)) changed.add(id);
      });
      for (const id of changed) this.source.touchQueue(id);
      await rest(Math.min(LONGEST_REST_MS, (performance.now() - startedAt) * REST_PER_PASS), undefined, {
        ref: false,
      });
    } while (this.rescan !== 'running');
    this.rescan = 'idle';
  }
}
