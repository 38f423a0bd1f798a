import { range } from 'd3-array';
import { dequal } from 'dequal/lite';
import type { SchedulerSource } from '@/lib/cluster/source';
import type { SourceChanges } from '@/lib/cluster/source-parts';
import { inSlices } from '@/lib/kube/slices';
import type { QueueRecord, WorkRecord } from '@/lib/model/records';
import type { QueueState } from '@/lib/model/vocabulary';
import {
  differs,
  type Entry,
  type Fact,
  type Figures,
  type GeneratePast,
  type QueueQuota,
  toSeconds,
} from './entries';

/** How many changes wait for a database that is down. Beyond it they are dropped, and the work is listed anew. */
const MAX_WAITING = 20_000;
const SAMPLE_SECONDS = 60;
const ORDER_STEP = 2 ** -10;
/** How many changes go to the database's thread at once. */
const BATCH = 256;

/** A list only refers to its work, since a pass over 50,000 records in one step would stall the viewers. */
type Note =
  | Exclude<Fact<WorkRecord>, { type: 'listed' }>
  | { type: 'found'; batch: WorkRecord[] }
  | { type: 'listed'; batches: WorkRecord[][]; queues: string[] };

export type JournalEntry = Note & Pick<Entry, 'at' | 'order'>;

const sizeOf = (entry: JournalEntry): number => (entry.type === 'found' ? entry.batch.length : 1);

interface KnownQueue {
  state: QueueState;
  /** The store's revision when its quota was last read, and that quota. */
  revision: number;
  quota: QueueQuota | undefined;
}

/** Turns one source's changes into entries, in memory. It runs on the stream's thread, so it only keeps references. */
export class Journal {
  entries: JournalEntry[] = [];
  private order = 0;
  /** The order of the latest list's first entry. */
  private listOrder = 0;
  private limit = MAX_WAITING;
  /** Whether the source is current, and has been listed into the journal. */
  private current = false;
  private everListed = false;
  /** The start of the present stretch without a gap. */
  private since: number | undefined;
  private interrupted = false;
  private queues = new Map<string, KnownQueue>();
  private unsampled = new Set<string>();
  private sampledAt = 0;

  constructor(
    private readonly source: SchedulerSource,
    private readonly generatePast?: GeneratePast,
  ) {}

  /** Whether it has anything to vouch for. */
  get active(): boolean {
    return this.current || this.entries.length > 0;
  }

  /** How many changes are not written yet. */
  get backlog(): number {
    return this.entries.reduce((sum, entry) => sum + sizeOf(entry), 0);
  }

  /** Whether the entries alone bring the ledger up to date. */
  get holdsWholeList(): boolean {
    return (this.entries[0]?.order ?? Infinity) <= this.listOrder;
  }

  /** A new object can take an old one's place, as the next slice of an elastic job does. */
  workChanged(before: WorkRecord | undefined, after: WorkRecord | undefined): void {
    if (!this.everListed || this.source.watches.coverage === 'none') return;
    const late = !this.source.watches.countsAreCurrent;
    if (before && before.uid !== after?.uid) {
      const replacedAt =
        after?.lastRun?.holding && after.lastRun.since ? toSeconds(after.lastRun.since) : Infinity;
      this.add({ type: 'work', work: before, gone: true, late }, Math.min(this.now(), replacedAt));
    }
    if (after && (before?.uid !== after.uid || differs(before, after)))
      this.add({ type: 'work', work: after, late });
  }

  advance({ queues }: SourceChanges): void {
    const { watches } = this.source;
    const current = watches.absent || watches.countsAreCurrent;
    if (current && !this.current) this.list();
    if (!current && this.current) this.pause();
    if (this.current) for (const id of queues) this.noteQueue(id);
  }

  /** Lists all work and queues. Writing what the ledger already has changes nothing. */
  list(): void {
    const { store, watches } = this.source;
    if (!watches.absent && !watches.countsAreCurrent) return;
    const all = [...store.allWork()];
    const batches = range(0, all.length, BATCH).map((from) => all.slice(from, from + BATCH));
    const queues = [...store.queues()].map(({ id }) => id);
    const [at, first] = [this.now(), this.entries.length];
    const past = this.everListed
      ? []
      : (this.generatePast?.(new Map([...store.queues()].map((one) => [one.id, this.quotaOf(one)])), at) ??
        []);
    this.limit = first + past.length + batches.length + 2 * queues.length + MAX_WAITING;
    [this.current, this.everListed] = [true, true];
    for (const fact of past) this.add(fact, fact.at);
    const known = this.queues;
    this.queues = new Map();
    for (const id of queues) this.listQueue(id, known.get(id), at);
    for (const batch of batches) this.add({ type: 'found', batch }, at);
    this.add({ type: 'listed', batches, queues }, at);
    this.listOrder = this.entries[first]?.order ?? 0;
    this.since ??= at;
    this.sampledAt = 0;
  }

  /** Notes that all has been seen up to now, and samples the queues once a minute, or at the end. */
  async vouch(final = false): Promise<void> {
    if (!this.current || this.interrupted) return;
    const now = this.now();
    const isNewStep = Math.floor(now / SAMPLE_SECONDS) > Math.floor(this.sampledAt / SAMPLE_SECONDS);
    if (isNewStep || final) await this.sample(now);
    if (!this.current || this.since === undefined) return;
    const manager = (this.source.driver.dispatcher?.workers().length ?? 0) > 0;
    this.add({ type: 'watched', since: this.since, manager });
  }

  /** The time for which the database fails is a gap, although the changes that can wait are still written. */
  setInterrupted(interrupted: boolean): void {
    if (this.interrupted && !interrupted && this.current) this.since = this.now();
    this.interrupted = interrupted;
  }

  /** The oldest entries, up to a batch of changes. */
  nextBatch(): JournalEntry[] {
    let size = 0;
    return this.entries.slice(0, BATCH).filter((entry) => (size += sizeOf(entry)) <= BATCH);
  }

  /** Drops what has been written, by this process or by another, whose clock may be ahead. */
  dropUpTo(order: number): void {
    const kept = this.entries.findIndex((entry) => entry.order > order);
    this.entries.splice(0, kept < 0 ? Infinity : kept);
    this.order = Math.max(this.order, order);
  }

  /** Another process has written up to `order`, so this one vouches only for the time after. */
  standBy(order: number): void {
    this.dropUpTo(order);
    if (this.since !== undefined) this.since = Math.max(this.since, Math.min(toSeconds(order), this.now()));
  }

  private now(): number {
    return toSeconds(this.source.schedulerState.now());
  }

  private add(note: Note, at: number = this.now()): void {
    if (this.entries.length >= this.limit) {
      this.entries = [];
      this.since = undefined;
      return this.list();
    }
    const order = Math.max(this.source.schedulerState.now(), this.order + ORDER_STEP);
    this.entries.push(Object.assign(note, { at, order: (this.order = order) }));
  }

  /** A frozen watch is noticed late, so the gap starts when the data went stale. */
  private pause(): void {
    const { since } = this;
    [this.current, this.since] = [false, undefined];
    if (since === undefined || this.interrupted) return;
    this.add({ type: 'watched', since }, Math.min(this.now(), toSeconds(this.source.describe().since)));
  }

  private quotaOf(queue: QueueRecord): QueueQuota | undefined {
    if (queue.feedsParent) return undefined;
    const { driver, store } = this.source;
    const quotas = driver.quota.ofQueue(queue, undefined);
    const own = quotas.filter(({ nominal }) => nominal !== null);
    return {
      borrows: own.length > 0 && (queue.cohort !== undefined || !driver.quota.cohorts),
      parent: store.hasSubtree(queue.id),
      nominal: quotas.flatMap(({ flavor = '', resource, nominal, limit }): QueueQuota['nominal'] => {
        const amount = nominal ?? limit;
        return amount === null ? [] : [[flavor, resource, amount]];
      }),
    };
  }

  private noteQueue(id: string, at?: number): void {
    const { store } = this.source;
    const [queue, known] = [store.queue(id), this.queues.get(id)];
    if (!queue)
      return void (
        this.queues.delete(id) && this.add({ type: 'queue', id, state: 'deleted', quota: undefined })
      );
    this.unsampled.add(id);
    const { state } = this.source.queueStatus(queue);
    const revision = store.revision.queues;
    if (known?.state === state && known.revision === revision) return;
    const quota = this.quotaOf(queue);
    this.queues.set(id, { state, revision, quota });
    if (known?.state !== state || !dequal(known.quota, quota))
      this.add({ type: 'queue', id, state, quota }, at);
  }

  /** While no queue's record has changed, what is known is repeated. The changes that follow a list correct the rest. */
  private listQueue(id: string, known: KnownQueue | undefined, at: number): void {
    if (known?.revision !== this.source.store.revision.queues) return this.noteQueue(id, at);
    this.queues.set(id, known);
    this.unsampled.add(id);
    this.add({ type: 'queue', id, state: known.state, quota: known.quota }, at);
  }

  private async sample(now: number): Promise<void> {
    const [ids, since] = [this.unsampled, this.sampledAt || now];
    [this.unsampled, this.sampledAt] = [new Set(), now];
    await inSlices(ids, (id) => {
      const figures = this.source.history.figuresOf(id, since * 1000);
      if (!figures) return;
      const [peak, last] = [figures.peak, figures.last].map(
        (all) => all.map((one) => (Number.isNaN(one) ? null : one)) as Figures,
      ) as [Figures, Figures];
      this.add({ type: 'sample', id, peak, last }, since);
    });
  }
}
