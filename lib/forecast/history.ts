import { remembered } from '@/lib/model/common/intern';
import type { Amounts } from '@/lib/model/common/quantity';
import { byScarcity } from '@/lib/model/queues/quota';
import type { Shape } from './admission';

export const DAY = 86_400;

/** What jobs are compared by. */
export interface Traits {
  /** The ids of the queue that it was submitted to, and of the one that grants its quota. */
  queue: string;
  grantedBy: string;
  /** Its user, or else its namespace. */
  submitter: string;
  /** What jobs of one series have in common, such as their CronJob. */
  series: string | undefined;
  requests: Amounts;
  /** The amount of its scarcest resource. */
  size: number;
  limitSeconds: number | undefined;
  /** It runs until someone stops it. */
  service: boolean;
  submitted?: number | undefined;
}

/** A job as far as it is known now. Its later times are filled in as they pass. */
export interface PastJob extends Traits {
  /** Undefined where admission is not modelled, or its queue is not in the model. */
  shape: Shape | undefined;
  submitted: number;
  /** Of its latest run. */
  started?: number | undefined;
  finished?: number | undefined;
}

export interface PastWait extends Pick<Traits, 'size' | 'submitter'> {
  seconds: number;
}

export function sizeOf(requests: Amounts): number {
  const [scarcest = ''] = Object.keys(requests)
    .filter((name) => requests[name])
    .sort(byScarcity);
  return requests[scarcest] ?? 0;
}

/** The past of one pool. It is told of each event in the order of time, so it holds nothing of the future. */
export class History {
  readonly arrivals: PastJob[] = [];
  readonly finished: PastJob[] = [];
  private readonly startsBySubmitter = new Map<string, PastJob[]>();
  private readonly waitsByQueue = new Map<string, PastWait[]>();

  arrive(job: PastJob): void {
    this.arrivals.push(job);
  }

  start(job: PastJob, at: number): void {
    const { grantedBy, size, submitted, submitter } = job;
    if (job.started === undefined) {
      if (!job.service) remembered(this.startsBySubmitter, submitter, () => []).push(job);
      if (at > submitted)
        remembered(this.waitsByQueue, grantedBy, () => []).push({ size, submitter, seconds: at - submitted });
    }
    job.started = at;
  }

  finish(job: PastJob, at: number): void {
    job.finished = at;
    if (!job.service) this.finished.push(job);
  }

  startsOf(submitter: string): readonly PastJob[] {
    return this.startsBySubmitter.get(submitter) ?? [];
  }

  /** Of the jobs that had to wait, in the order in which their waits ended. */
  waitsIn(queue: string): readonly PastWait[] {
    return this.waitsByQueue.get(queue) ?? [];
  }
}
