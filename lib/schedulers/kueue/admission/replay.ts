import type { AdmissionListener, AdmissionState, Assignment, Shape } from '@/lib/forecast/admission';
import type { Booked } from '@/lib/model/records';
import type { Stop } from '@/lib/model/vocabulary';
import { Cycles } from './cycles';
import { type Batch, Job } from './jobs';
import { unusedIn } from './lending';
import type { Door, KueueShape } from './shapes';
import { TreeState } from './tree-state';

interface Started {
  readonly state: TreeState;
  readonly cycles: Cycles;
  changed: boolean;
  hasArrivals: boolean;
}

/** One replay. A tree costs nothing until it has work, and is settled only after a change. */
export class KueueReplay implements AdmissionState {
  private readonly jobs: (Job | undefined)[] = [];
  private readonly batches: (Batch | undefined)[];
  private readonly trees: (Started | undefined)[] = [];
  private readonly changed: Started[] = [];
  /** A job was restored into a queue that is drained. */
  private drainIsDue = false;

  constructor(
    private readonly doors: ReadonlyMap<string, Door>,
    shapes: number,
    private readonly listener: AdmissionListener,
  ) {
    this.batches = new Array<Batch | undefined>(shapes);
  }

  submit(id: number, shape: Shape, rankedAt: number): void {
    const { door } = shape as KueueShape;
    if (!door) return;
    const started = this.touch(door);
    started.state.enqueue((this.jobs[id] = new Job(id, shape as KueueShape, rankedAt)));
    started.hasArrivals = true;
  }

  restore(id: number, shape: Shape, rankedAt: number, admittedAt: number, booked: Booked): void {
    const job = (this.jobs[id] = new Job(id, shape as KueueShape, rankedAt));
    const { door } = job.shape;
    const grant = job.shape.grantOf(booked);
    job.grant = grant;
    if (!door) return;
    const { state } = this.touch(door);
    state.hold(job, grant, admittedAt);
    for (const { cell } of grant.takes)
      job.borrows ||= cell.up !== undefined && unusedIn(state.usage, cell) < 0;
    this.drainIsDue ||= state.isDrained(job);
  }

  remove(id: number): void {
    const job = this.jobs[id];
    if (!job) return;
    this.jobs[id] = undefined;
    if (!job.shape.door) return;
    const { state } = this.touch(job.shape.door);
    if (job.grant) state.release(job, job.grant);
    else state.dequeue(job);
    state.wakeIsDue = true;
  }

  setStop(queue: string, stop: Stop): void {
    const door = this.doors.get(queue);
    if (!door) return;
    this.touch(door).state.setStop(door, stop);
    if (stop === 'drain') this.drain();
  }

  settle(now: number): void {
    if (this.drainIsDue) this.drain();
    while (this.changed.length > 0) {
      const started = this.changed.pop() as Started;
      // What arrives just as quota is given back does not overtake parked work.
      if (started.hasArrivals && started.state.wakeIsDue) started.state.wake();
      started.changed = started.hasArrivals = false;
      started.cycles.settle(now);
    }
  }

  assignmentOf(id: number): Assignment | undefined {
    const job = this.jobs[id];
    return job?.grant && { booked: job.grant.booked, borrows: job.borrows };
  }

  private drain(): void {
    this.drainIsDue = false;
    for (const job of this.jobs) {
      const state = job?.grant && job.shape.door && this.trees[job.shape.door.tree.index]?.state;
      if (job && state?.isDrained(job)) state.evict(job);
    }
  }

  private touch({ tree }: Door): Started {
    let started = this.trees[tree.index];
    if (!started) {
      const state = new TreeState(tree, this.batches, this.listener);
      started = this.trees[tree.index] = {
        state,
        cycles: new Cycles(state),
        changed: false,
        hasArrivals: false,
      };
    }
    if (!started.changed) this.changed.push(started);
    started.changed = true;
    return started;
  }
}
