// Tries new work on a copy of a pool's present state, by the scheduler's model of admission.

import type { SchedulerSource } from '@/lib/cluster/source';
import type { AdmissionModel, AdmissionState, Assignment, Pool } from '@/lib/forecast/admission';
import { inSlices } from '@/lib/kube/slices';
import { remembered } from '@/lib/model/common/intern';
import { LIMITS } from '@/lib/model/common/limits';
import type { QueueRecord, WorkRecord } from '@/lib/model/records';
import { holdsQuota } from '@/lib/model/vocabulary';
import { ADMISSION_RULES } from '@/lib/schedulers/admission';
import type { AdmissionDriver } from '@/lib/schedulers/scheduler';
import { loadWork, workOfPool } from '@/lib/schedulers/shared/load-work';

export interface Outcome {
  neverFits: string | undefined;
  /** One for each copy that is admitted. */
  assignments: Assignment[];
  victims: WorkRecord[];
}

class PoolCopy {
  /** By their numbers in `state`. New work has those after them. */
  private work: WorkRecord[] = [];
  private state: AdmissionState | undefined;
  private evictions: [job: number, by: number | undefined][] = [];

  constructor(
    private readonly source: SchedulerSource,
    private readonly admission: AdmissionDriver,
    private readonly pool: Pool,
    private readonly model: AdmissionModel,
  ) {}

  async submit(work: WorkRecord, copies: number): Promise<Outcome> {
    const shape = this.model.shapeOf(this.admission.requestOf(work));
    if (shape.neverFits) return { neverFits: shape.neverFits, assignments: [], victims: [] };
    const state = (this.state ??= await this.restore());
    const jobs = Array.from({ length: copies }, (_, index) => this.work.length + index);
    const assignments: Assignment[] = [];
    this.evictions = [];
    await inSlices(jobs, (job) => {
      // Once one replica has to wait, so do the rest.
      if (assignments.length < job - this.work.length) return;
      state.submit(job, shape, this.now());
      state.settle(this.now());
      const assignment = state.assignmentOf(job);
      if (assignment) assignments.push(assignment);
    });
    const evicted = this.evictions.flatMap(
      ([job, by = -1]) => (by >= this.work.length && this.work[job]) || [],
    );
    // Without an eviction the copy is as before once the new work is gone, and serves the next question too.
    if (this.evictions.length > 0) this.state = undefined;
    else for (const job of jobs.slice(0, assignments.length + 1)) state.remove(job);
    return {
      neverFits: undefined,
      assignments,
      victims: [...new Set(evicted)].filter((one) => holdsQuota(one.state)),
    };
  }

  private now(): number {
    return this.source.schedulerState.now() / 1000;
  }

  /** All that holds quota, and the front of each line. What waits further back cannot start before that does. */
  private async restore(): Promise<AdmissionState> {
    const { source, pool, model, admission } = this;
    this.work = await workOfPool(
      source.store,
      pool,
      Math.ceil(LIMITS.fitWaiting / Math.max(1, pool.queues.length)),
    );
    const state = model.start({
      admitted: () => {},
      evicted: (job, by) => void this.evictions.push([job, by]),
    });
    await loadWork(state, this.work, (work) => model.shapeOf(admission.requestOf(work)));
    state.settle(this.now());
    return state;
  }
}

/** The trials of one request, to be run one after another. Those in one pool share its copy. */
export class Trials {
  private readonly copies = new Map<Pool, PoolCopy>();

  /** Undefined where admission in the queue cannot be modelled. */
  async run(
    source: SchedulerSource,
    queue: QueueRecord,
    work: WorkRecord,
    copies: number,
  ): Promise<Outcome | undefined> {
    const { admission } = source.driver;
    const pool = admission?.poolOf(queue);
    const rules = ADMISSION_RULES.get(source.scheduler.name);
    if (!admission || !pool || !rules) return undefined;
    const copy = remembered(
      this.copies,
      pool,
      () => new PoolCopy(source, admission, pool, rules(pool.setup as never)),
    );
    return copy.submit(work, copies);
  }
}
