import type { KubeClient } from '@/lib/kube/client';
import { messageOf, unless } from '@/lib/kube/errors';
import { POD_SCRIPT } from '../../kubernetes/nodes';
import { type Job, JOB_KIND, jobOutcome, JOBS } from '../../kubernetes/types';
import { STAND_IN_WRITE } from '../../support/cache';
import type { ControlLoop } from '../../support/control-loop';
import type { KueueApi } from '../objects';
import type { Workload } from '../types';
import { ORIGIN_LABEL, PREBUILT_LABEL } from './objects';

export interface Report {
  admitted: boolean;
  activePods: number;
  outcome?: 'Complete' | 'Failed';
}

/** One worker cluster, as the manager deals with it. Each call can be repeated. */
export interface Worker {
  /** Why it cannot be reached, if so. */
  fault(): Promise<string | undefined>;
  /** Offers the job, unless it is there already, and says how it fares. */
  offer(job: Job, workload: Workload): Promise<Report>;
  stop(job: Job, workload: Workload): Promise<Report>;
  withdraw(workload: Workload): Promise<void>;
}

export const WAITING: Report = { admitted: false, activePods: 0 };
// Long enough for the demo to show work that is only offered.
const IMAGINED_DELAY_MS = 3_000;

/** No cluster at all: it runs `slots` jobs at once, as their pods' scripts say, and is down with none. */
export class ImaginedWorker implements Worker {
  slots = 0;
  private readonly copies = new Map<string, { offeredAt: number; startedAt?: number; stoppedAt?: number }>();

  /** It wakes `loop` whenever a copy is due to start or end. */
  constructor(private readonly loop: ControlLoop) {}

  async fault(): Promise<string | undefined> {
    return this.slots > 0 ? undefined : 'connection refused';
  }

  async offer({ spec }: Job, { metadata: { uid } }: Workload): Promise<Report> {
    const copy = this.copies.get(uid) ?? { offeredAt: Date.now() };
    this.copies.set(uid, copy);
    const running = [...this.copies.values()].filter(({ startedAt }) => startedAt).length;
    if (running < this.slots && this.loop.isDue(copy.offeredAt + IMAGINED_DELAY_MS))
      copy.startedAt ??= Date.now();
    if (!copy.startedAt) return WAITING;
    const script = spec.template.metadata?.annotations ?? {};
    if (!this.loop.isDue(copy.startedAt + 1000 * Number(script[POD_SCRIPT.runSeconds])))
      return { admitted: true, activePods: spec.parallelism ?? 1 };
    return {
      admitted: true,
      activePods: 0,
      outcome: script[POD_SCRIPT.outcome] === 'Failed' ? 'Failed' : 'Complete',
    };
  }

  async stop({ spec }: Job, { metadata: { uid } }: Workload): Promise<Report> {
    const copy = this.copies.get(uid);
    if (!copy?.startedAt) return WAITING;
    copy.stoppedAt ??= Date.now();
    const stopMs = 1000 * Number(spec.template.metadata?.annotations?.[POD_SCRIPT.stopSeconds] ?? 0);
    return this.loop.isDue(copy.stoppedAt + stopMs)
      ? WAITING
      : { admitted: true, activePods: spec.parallelism ?? 1 };
  }

  async withdraw({ metadata: { uid } }: Workload): Promise<void> {
    // Another copy may be waiting for the slot.
    if (this.copies.delete(uid)) this.loop.wake();
  }
}

/** Another sandbox with the Kueue stand-in, which makes the Workload's copy for the Job that it is sent. */
export class RemoteWorker implements Worker {
  constructor(
    private readonly kube: KubeClient,
    private readonly api: KueueApi,
  ) {}

  fault(): Promise<string | undefined> {
    return this.kube.list(this.api.flavors).then(() => undefined, messageOf);
  }

  async offer(job: Job, workload: Workload): Promise<Report> {
    const report = await this.report(job);
    if (report) return report;
    const { name, namespace, labels } = job.metadata;
    const { parallelism, completions, template } = job.spec;
    await this.kube.create(
      JOBS,
      {
        ...JOB_KIND,
        metadata: {
          name,
          namespace,
          labels: { ...labels, [ORIGIN_LABEL]: 'multikueue', [PREBUILT_LABEL]: workload.metadata.name },
        },
        spec: {
          parallelism,
          completions,
          template: { ...template, metadata: { annotations: template.metadata?.annotations } },
        },
      },
      STAND_IN_WRITE,
    );
    return WAITING;
  }

  async stop(job: Job, { metadata }: Workload): Promise<Report> {
    await unless(
      this.kube.patch(this.api.workloads, metadata, { spec: { active: false } }, STAND_IN_WRITE),
      'notFound',
    );
    return (await this.report(job)) ?? WAITING;
  }

  async withdraw({ metadata: { namespace, ownerReferences } }: Workload): Promise<void> {
    await unless(this.kube.delete(JOBS, { namespace, name: ownerReferences?.[0]?.name ?? '' }), 'notFound');
  }

  private async report({ metadata }: Job): Promise<Report | undefined> {
    const copy = await unless(this.kube.get<Job>(JOBS, metadata), 'notFound');
    if (!copy) return undefined;
    if (copy.metadata.deletionTimestamp) return WAITING;
    const outcome = jobOutcome(copy)?.type as Report['outcome'];
    return { admitted: !copy.spec.suspend, activePods: copy.status?.active ?? 0, outcome };
  }
}
