// The demo's generated past. Its teams submit as they do live, but with minutes stretched to hours.

import { DAY, type Figures, fromSeconds, type GeneratePast, type QueueQuota } from '@/lib/ledger/entries';
import type { Amounts } from '@/lib/model/common/quantity';
import type { LastRun, WorkRecord } from '@/lib/model/records';
import { Draw } from './draw';
import { GPU } from './hardware';
import type { PastStream, Stream } from './scene';

const DAYS = 31;
const STRETCH = 100;
const STEP = 600;
/** The end of the past goes at the live pace, because forecasts go by the latest run times. */
const LIVE = { seconds: 4 * 3600, step: 10 };
const HOUR = 3600;
const MAX_WAITING = 6;
/** A queue borrows up to this share of its own quota. */
const BORROWING = 0.5;
const SEED = 11;

type Facts = ReturnType<GeneratePast>;

interface Job {
  past: PastStream;
  work: WorkRecord;
  runSeconds: number;
  flavor: string;
  since: number;
}

const scarcest = ({ work }: Job): string => (GPU in work.requests ? GPU : 'cpu');

/** Fewer jobs arrive at night and at weekends. */
function busyness(at: number): number {
  const time = new Date(at * 1000);
  return (time.getUTCDay() % 6 === 0 ? 0.35 : 1) * (time.getUTCHours() < 7 ? 0.5 : 1.2);
}

class Month {
  readonly facts: Facts = [];
  private readonly draw = new Draw(SEED);
  private readonly waiting = new Set<Job>();
  private readonly running = new Set<Job>();

  constructor(
    private readonly streams: (Stream & { past: PastStream })[],
    private readonly quotas: ReadonlyMap<string, QueueQuota | undefined>,
  ) {}

  step(at: number, seconds: number, stretch: number): void {
    for (const job of this.running)
      if (job.since + job.runSeconds <= at) this.finish(job, job.since + job.runSeconds);
    for (const stream of this.streams) {
      const chance = ((stretch > 1 ? busyness(at) : 1) * seconds) / stretch / stream.everySeconds;
      const backlog = [...this.waiting].filter(({ past }) => past === stream.past).length;
      if (this.draw.fraction() < chance && backlog < MAX_WAITING) this.submit(stream, at, stretch);
    }
    for (const job of [...this.waiting]) this.tryToAdmit(job, at);
    if (at % HOUR === 0) for (const id of this.quotas.keys()) this.sample(id, at);
  }

  /** No generated job outlives the generated past. */
  end(at: number): void {
    for (const job of this.running) this.finish(job, at);
    for (const job of this.waiting) this.note(job, at, { state: 'pending' }, true);
    this.waiting.clear();
  }

  private submit({ namespace, past }: Stream & { past: PastStream }, at: number, stretch: number): void {
    const { name, user, requests, runSeconds } = past.job(this.draw);
    const createdAt = fromSeconds(at - this.draw.between(1, 40));
    const owner = { apiVersion: past.kinds.apiVersion, kind: 'Job', name, uid: crypto.randomUUID() };
    const work: WorkRecord = {
      ...{ uid: crypto.randomUUID(), kind: past.kinds.work, namespace, name, owner, user, requests },
      ...{ queue: past.queue, heldIn: past.grantedBy, labels: { team: namespace }, priority: 0 },
      ...{ state: 'pending', detail: undefined, booked: undefined },
      ...{ createdAt, waitingSince: createdAt, admittedAt: undefined },
    };
    this.waiting.add({ past, work, runSeconds: runSeconds * stretch, flavor: '', since: 0 });
  }

  private nominal(queue: string, flavor: string, resource: string): number {
    return this.quotas.get(queue)?.nominal.find((one) => one[0] === flavor && one[1] === resource)?.[2] ?? 0;
  }

  private unused(queue: string, flavor: string, resource: string): number {
    const held = [...this.running].filter((job) => job.past.grantedBy === queue && job.flavor === flavor);
    return held.reduce(
      (left, { work }) => left - (work.requests[resource] ?? 0),
      this.nominal(queue, flavor, resource),
    );
  }

  private tryToAdmit(job: Job, at: number): void {
    const { grantedBy, cohort } = job.past;
    const [resource, amount] = [scarcest(job), job.work.requests[scarcest(job)] ?? 0];
    const peers = this.streams.filter(
      ({ past }) => past.grantedBy === grantedBy || (cohort && past.cohort === cohort),
    );
    const members = [...new Set(peers.map(({ past }) => past.grantedBy))];
    for (const [flavor, name, nominal] of this.quotas.get(grantedBy)?.nominal ?? []) {
      const unused = (queue: string): number => this.unused(queue, flavor, resource);
      const fits = (): boolean => members.reduce((sum, queue) => sum + unused(queue), 0) >= amount;
      if (name !== resource || unused(grantedBy) + nominal * BORROWING < amount) continue;
      for (const other of unused(grantedBy) >= amount ? [...this.running].reverse() : []) {
        const lender = other.past.grantedBy;
        if (
          other.flavor === flavor &&
          other.since < at &&
          members.includes(lender) &&
          !fits() &&
          unused(lender) < 0
        )
          this.preempt(other, job, at);
      }
      if (!fits()) continue;
      this.waiting.delete(job);
      this.running.add(Object.assign(job, { flavor, since: at }));
      return;
    }
  }

  private runOf({ flavor, work, since }: Job, until: number): LastRun {
    const booked: [string, Amounts][] = [[flavor, work.requests]];
    return { holding: false, booked, since: fromSeconds(since), until: fromSeconds(until) };
  }

  private preempt(job: Job, { work, past }: Job, at: number): void {
    const by = past.namesPreemptor && { by: work.uid, queue: past.grantedBy };
    const preemption = {
      cause: by ? 'reclamation within the cohort' : 'reclamation by another queue',
      ...by,
    };
    const eviction = { at: fromSeconds(at), reason: 'Preempted', preemption };
    this.running.delete(job);
    this.waiting.add(job);
    this.note(job, at, { lastRun: { ...this.runOf(job, at), eviction } });
  }

  private finish(job: Job, at: number): void {
    const state = this.draw.fraction() < 0.06 ? 'failed' : 'succeeded';
    const lastRun = { ...this.runOf(job, at), finishedAt: fromSeconds(at) };
    this.running.delete(job);
    this.note(job, at, { state, lastRun, admittedAt: lastRun.since }, true);
  }

  private note({ work }: Job, at: number, change: Partial<WorkRecord>, gone = false): void {
    this.facts.push({ type: 'work', work: { ...work, ...change }, at, gone });
  }

  private sample(id: string, at: number): void {
    const grantor = this.streams.find(({ past }) => past.queue === id || past.grantedBy === id)?.past
      .grantedBy;
    if (!grantor) return;
    const count = (jobs: Set<Job>): number =>
      [...jobs].filter(({ past }) => past.queue === id || past.grantedBy === id).length;
    const uses = (this.quotas.get(grantor)?.nominal ?? [])
      .filter(([, , amount]) => amount > 0)
      .map(([flavor, resource, amount]) => 1 - this.unused(grantor, flavor, resource) / amount);
    const figures: Figures = [count(this.waiting), count(this.running), Math.max(0, ...uses)];
    this.facts.push({ type: 'sample', id, peak: figures, last: figures, at });
  }
}

export function pastOf(streams: Stream[]): GeneratePast {
  return (queues, now) => {
    const since = now - (now % DAY) - DAYS * DAY;
    const present = streams.flatMap(({ past, ...stream }) =>
      past && queues.has(past.grantedBy) ? [{ ...stream, past }] : [],
    );
    const month = new Month(present, queues);
    const live = now - (now % STEP) - LIVE.seconds;
    for (let at = since; at < live; at += STEP) month.step(at, STEP, STRETCH);
    month.end(live);
    for (let at = live; at < now; at += LIVE.step) month.step(at, LIVE.step, 1);
    month.end(now);
    return [
      ...[...queues].map(([id, quota]) => ({ type: 'queue', id, state: 'open', quota, at: since }) as const),
      ...month.facts,
      { type: 'watched', since, generated: true, at: now },
    ];
  };
}
