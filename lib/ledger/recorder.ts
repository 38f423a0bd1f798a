import { randomUUID } from 'node:crypto';
import type { SchedulerSource } from '@/lib/cluster/source';
import { messageOf } from '@/lib/kube/errors';
import { inSlices } from '@/lib/kube/slices';
import { HOUR_MS } from '@/lib/model/common/clock';
import type { WorkRecord } from '@/lib/model/records';
import type { Claim } from './database/writer';
import { DAY, type Entry, type GeneratePast, type Observation, observe, toSeconds } from './entries';
import { Journal, type JournalEntry } from './journal';
import type { SourceKey } from './requests';
import type { LedgerThread } from './thread';

const PACKING_MS = HOUR_MS / 6;
/** Upkeep gives way after this long, so that changes and the lease are not kept waiting. */
const UPKEEP_TURN_MS = 1_000;

export interface RecorderOptions {
  thread: LedgerThread;
  labelKeys: readonly string[];
  generatePast: GeneratePast | undefined;
  /** Undefined while the cluster cannot be asked who it is. */
  key(): Promise<SourceKey | undefined>;
}

/** Writes one source's journal to the database, or stands by while another process does. */
export class Recorder {
  readonly journal: Journal;
  /** Why the last write failed. */
  failure: string | undefined;
  failures = 0;
  private readonly name = randomUUID();
  private writing: SourceKey | undefined;
  private underWay: Promise<void> | undefined;
  private readonly due = { packing: 0, retention: 0 };

  constructor(
    private readonly source: SchedulerSource,
    private readonly options: RecorderOptions,
  ) {
    this.journal = new Journal(source, options.generatePast);
  }

  /** Writes all that is in the journal now. Never rejects. */
  async flush(final = false): Promise<void> {
    while (this.underWay) await this.underWay;
    await this.exclusively(async (key) => {
      await this.journal.vouch(final);
      await this.writeAll(key);
    });
  }

  /** Packs past days and applies retention, when they are due. */
  async upkeep(): Promise<void> {
    if (this.underWay || !this.writing) return;
    await this.exclusively(async (key) => {
      const end = performance.now() + UPKEEP_TURN_MS;
      for (const [task, everyMs] of [
        ['packing', PACKING_MS],
        ['retention', DAY * 1000],
      ] as const) {
        while (this.source.schedulerState.now() >= this.due[task] && performance.now() < end) {
          const more = await this.options.thread.call((service) => service.upkeep(key, this.claim(), task));
          if (!more) this.due[task] = this.source.schedulerState.now() + everyMs;
        }
      }
    });
  }

  /** Lets another process take over at once. */
  async stop(): Promise<void> {
    await this.flush(true);
    const key = this.writing;
    if (key) await this.options.thread.call((service) => service.release(key, this.name)).catch(() => {});
  }

  private claim(): Claim {
    return { writer: this.name, now: toSeconds(this.source.schedulerState.now()) };
  }

  private exclusively(work: (key: SourceKey) => Promise<void>): Promise<void> {
    const run = async (): Promise<void> => {
      const key = this.journal.active ? await this.options.key() : undefined;
      if (!key) return;
      try {
        await work(key);
        this.failure = undefined;
      } catch (error) {
        this.failure = messageOf(error);
        this.failures++;
        this.writing = undefined;
      }
      this.journal.setInterrupted(this.failure !== undefined);
    };
    return (this.underWay = run().finally(() => (this.underWay = undefined)));
  }

  private observe(work: WorkRecord): Observation {
    const queue = this.source.store.queue(work.queue);
    const grantedBy = work.heldIn ?? (queue?.feedsParent ? queue.parent : undefined) ?? work.queue;
    return observe(work, grantedBy, this.options.labelKeys);
  }

  private async toEntries(batch: JournalEntry[]): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (const entry of batch) {
      const { at, order } = entry;
      if (entry.type === 'found') {
        for (const work of entry.batch)
          entries.push({ type: 'work', work: this.observe(work), late: true, at, order });
      } else if (entry.type === 'listed') {
        const uids: string[] = [];
        await inSlices(entry.batches, (some) => uids.push(some.map(({ uid }) => uid).join(' ')));
        entries.push({ type: 'listed', uids: uids.join(' '), queues: entry.queues, at, order });
      } else entries.push(entry.type === 'work' ? { ...entry, work: this.observe(entry.work) } : entry);
    }
    return entries;
  }

  private async writeAll(key: SourceKey): Promise<void> {
    const { journal } = this;
    let last = journal.entries.at(-1)?.order ?? 0;
    do {
      // An empty write only asks for the lease, which is all that a process standing by needs.
      const batch = this.writing ? journal.nextBatch() : [];
      const entries = await this.toEntries(batch);
      const { accepted, written, tookOver } = await this.options.thread.call((service) =>
        service.write(key, this.claim(), entries),
      );
      this.writing = accepted ? key : undefined;
      if (!accepted) return journal.standBy(written);
      journal.dropUpTo(Math.max(written, batch.at(-1)?.order ?? 0));
      // The last writer may have stopped before it saw a change that this one has dropped as written.
      if (tookOver && !journal.holdsWholeList) {
        journal.list();
        last = journal.entries.at(-1)?.order ?? last;
      }
    } while ((journal.entries[0]?.order ?? Infinity) <= last);
  }
}
