// One ClusterQueue in one replay. Kueue parks work that does not fit, with all of its shape, until quota is given back:
// https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/queue/cluster_queue.go

import type { Stop } from '@/lib/model/vocabulary';
import { isAhead } from '@/lib/schedulers/shared/waiting-jobs';
import type { Policies } from '../read/policies';
import { Choice } from './flavors';
import { type Batch, byVictimOrder, HeldByPriority, type Job } from './jobs';
import type { ClusterQueueSetup } from './setup';
import type { Grant } from './shapes';
import type { Node } from './tree';

export class Line {
  readonly policies: Policies;
  readonly strict: boolean;
  stop: Stop;
  /** By the rank of their first jobs. */
  readonly batches: Batch[] = [];
  /** For each resource, no more than the least that a waiting job needs. */
  readonly least: number[];
  /** Whether the next cycle looks at it. */
  active = false;
  /** How many cycles it takes at least until one of its jobs may start. */
  hopeIn = 0;
  /** Its head in the present cycle is parked without being tried. */
  sitsOut = false;
  /** A job that has preempted stays at the head, so that no other takes the room that it made. */
  preemptor: { job: Job; batch: Batch } | undefined = undefined;
  readonly held: HeldByPriority;

  /** Its entry in the present cycle: the head, with its flavors and the jobs that it would preempt. */
  entry: Job | undefined = undefined;
  readonly choice = new Choice();
  grant: Grant | undefined = undefined;
  victims: Job[] | undefined = undefined;
  undecided = false;
  /** Its victims are looked for only when its turn comes. */
  searchesLate = false;

  private readonly running: Job[] = [];
  private sorted = true;
  private joins = 0;
  /** Each time that parked work is woken, a new round begins. The two fields below count within this one. */
  private round = 0;
  /** The batches before it are parked. */
  private next = 0;
  /** So are those that had joined by then. */
  private parkedUpTo = 0;

  constructor(
    readonly node: Node,
    readonly queue: ClusterQueueSetup,
  ) {
    this.policies = queue.policies;
    this.strict = queue.strictOrder;
    this.stop = queue.stop;
    this.least = node.holdings.map(() => Infinity);
    this.held = new HeldByPriority(node.holdings.length);
  }

  get isOpen(): boolean {
    return this.stop === 'none' && this.queue.fault === undefined;
  }

  join(batch: Batch): void {
    batch.joined = ++this.joins;
    batch.parkedIn = -1;
    const { sizes } = batch.shape;
    for (let kind = 0; kind < sizes.length; kind++)
      this.least[kind] = Math.min(this.least[kind] ?? 0, sizes[kind] ?? 0);
    this.place(batch, this.batches.push(batch) - 1);
  }

  leave(batch: Batch): void {
    const { batches } = this;
    const from = batches.indexOf(batch);
    for (let at = from + 1; at < batches.length; at++) batches[at - 1] = batches[at] as Batch;
    batches.pop();
    batch.joined = 0;
    if (from < this.next) this.next--;
    if (this.preemptor?.batch === batch) this.preemptor = undefined;
  }

  /** After its first job has changed. */
  move(batch: Batch): void {
    this.place(batch, this.batches.indexOf(batch));
  }

  wake(): void {
    this.round++;
    this.next = this.parkedUpTo = 0;
  }

  park(batch: Batch): void {
    batch.parkedIn = this.round;
  }

  parkFirst(count: number): void {
    if (count > 0) this.entry = undefined;
    for (let parked = 0; parked < count; parked++) this.park(this.batches[this.front()] as Batch);
  }

  parkAll(): void {
    this.parkedUpTo = this.joins;
    this.next = this.batches.length;
    this.entry = undefined;
  }

  isParked(batch: Batch): boolean {
    return batch.parkedIn === this.round || batch.joined <= this.parkedUpTo;
  }

  /** The index of the first batch that is not parked, or their number. */
  front(): number {
    const { batches } = this;
    while (this.next < batches.length && this.isParked(batches[this.next] as Batch)) this.next++;
    return this.next;
  }

  /** The job that Kueue tries next. */
  head(): Job | undefined {
    if (this.preemptor && !this.isParked(this.preemptor.batch)) return this.preemptor.job;
    const front = this.front();
    return front < this.batches.length ? this.batches[front]?.first : undefined;
  }

  /** Jobs that leave do not raise `least`, since finding the next smallest takes a look at all. */
  recountLeast(): void {
    for (let kind = 0; kind < this.least.length; kind++) {
      let least = Infinity;
      for (const { shape } of this.batches) least = Math.min(least, shape.sizes[kind] ?? 0);
      this.least[kind] = least;
    }
  }

  addRunning(job: Job): void {
    this.running.push(job);
    this.sorted = false;
  }

  removeRunning(job: Job): void {
    this.running.splice(this.running.indexOf(job), 1);
  }

  /** After one of its jobs was preempted. */
  reorderRunning(): void {
    this.sorted = false;
  }

  /** Its running jobs, first the one to be preempted first. Kept only in a tree where some queue preempts. */
  candidates(): Job[] {
    if (!this.sorted) this.running.sort(byVictimOrder);
    this.sorted = true;
    return this.running;
  }

  private place(batch: Batch, from: number): void {
    const { batches } = this;
    const { first } = batch;
    let at = from;
    for (; at > 0 && isAhead(first, (batches[at - 1] as Batch).first); at--)
      batches[at] = batches[at - 1] as Batch;
    for (; at + 1 < batches.length && isAhead((batches[at + 1] as Batch).first, first); at++)
      batches[at] = batches[at + 1] as Batch;
    batches[at] = batch;
    this.next = Math.min(this.next, at, from);
  }
}

/** One tree's quota and queues in one replay. */
export interface Books {
  readonly usage: Float64Array;
  /** By the index of the node. Undefined for a cohort. */
  readonly lines: (Line | undefined)[];
}
