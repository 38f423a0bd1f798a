// Who waits and who runs in one tree, in one replay.

import type { AdmissionListener } from '@/lib/forecast/admission';
import type { Stop } from '@/lib/model/vocabulary';
import { Batch, HeldByPriority, type Job } from './jobs';
import { type Books, Line } from './line';
import { Reach } from './reach';
import type { LocalQueueSetup } from './setup';
import { bookAll, type Door, type Grant } from './shapes';
import type { Tree } from './tree';

export class TreeState implements Books {
  readonly usage: Float64Array;
  readonly lines: (Line | undefined)[];
  readonly reach: Reach;
  /** The lines that have work which is not parked. */
  readonly active: Line[] = [];
  /** Quota was given back since parked work was last woken. */
  wakeIsDue = false;
  private readonly held: HeldByPriority;
  private admissions = 0;
  private localStops: Map<LocalQueueSetup, Stop> | undefined = undefined;

  constructor(
    readonly tree: Tree,
    /** By the index of the shape. */
    private readonly batches: (Batch | undefined)[],
    private readonly listener: AdmissionListener,
  ) {
    this.usage = new Float64Array(tree.nodes.length * tree.columns.length);
    this.lines = tree.nodes.map((node) => node.queue && new Line(node, node.queue));
    this.held = new HeldByPriority(tree.resources.length);
    this.reach = new Reach(tree, this.usage, this.held);
  }

  lineOf({ shape }: Job): Line {
    return this.lines[(shape.door as Door).node.index] as Line;
  }

  batchOf({ shape }: Job): Batch {
    return (this.batches[shape.index] ??= new Batch(shape));
  }

  isDrained(job: Job): boolean {
    return this.lineOf(job).stop === 'drain' || this.stopOf(job.shape.door?.local) === 'drain';
  }

  setStop({ node, local }: Door, stop: Stop): void {
    const line = this.lines[node.index] as Line;
    this.wakeIsDue = true;
    if (!local) return void (line.stop = stop);
    (this.localStops ??= new Map()).set(local, stop);
    for (const batch of this.batches) if (batch?.shape.door?.local === local) this.relist(line, batch);
  }

  enqueue(job: Job): void {
    const [line, batch] = [this.lineOf(job), this.batchOf(job)];
    batch.add(job);
    if (job.slot === 0) this.relist(line, batch);
    this.activate(line);
  }

  dequeue(job: Job): void {
    const [line, batch] = [this.lineOf(job), this.batchOf(job)];
    const wasFirst = job.slot === 0;
    batch.remove(job);
    if (wasFirst) this.relist(line, batch);
    if (line.preemptor?.job === job) line.preemptor = undefined;
    if (line.entry === job) line.entry = undefined;
  }

  hold(job: Job, grant: Grant, admittedAt: number): void {
    job.grant = grant;
    job.admittedAt = admittedAt;
    job.serial = this.admissions++;
    this.count(job, grant, 1);
    if (this.tree.preempts) this.lineOf(job).addRunning(job);
  }

  release(job: Job, grant: Grant): void {
    job.grant = job.evictedBy = undefined;
    this.count(job, grant, -1);
    if (this.tree.preempts) this.lineOf(job).removeRunning(job);
    this.wakeIsDue = true;
  }

  admit(job: Job, grant: Grant, now: number, borrows: boolean): void {
    this.dequeue(job);
    this.hold(job, grant, now);
    job.borrows = borrows;
    this.listener.admitted(job.id);
  }

  evict(job: Job): void {
    const by = job.evictedBy?.id;
    this.release(job, job.grant as Grant);
    this.enqueue(job);
    this.listener.evicted(job.id, by);
  }

  wake(): void {
    this.wakeIsDue = false;
    for (const line of this.lines) {
      line?.wake();
      if (line && line.batches.length > 0) this.activate(line);
    }
  }

  private activate(line: Line): void {
    if (!line.active) this.active.push(line);
    line.active = true;
  }

  private count(job: Job, grant: Grant, sign: number): void {
    bookAll(this.usage, grant.takes, sign);
    if (!this.tree.preempts) return;
    this.held.count(job, grant, sign);
    this.lineOf(job).held.count(job, grant, sign);
  }

  private stopOf(local: LocalQueueSetup | undefined): Stop {
    return local ? (this.localStops?.get(local) ?? local.stop) : 'none';
  }

  private relist(line: Line, batch: Batch): void {
    const { competes, door } = batch.shape;
    const belongs = batch.jobs.length > 0 && competes && this.stopOf(door?.local) === 'none';
    if (batch.joined === 0) {
      if (belongs) line.join(batch);
    } else if (belongs) line.move(batch);
    else line.leave(batch);
  }
}
