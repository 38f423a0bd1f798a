import { unless } from '@/lib/kube/errors';
import { type Job, JOBS } from '@/sandbox/kubernetes/types';
import { Workloads } from '@/test/support/workloads';
import { Scene } from './scene';

/** A Scene about single workloads. */
export class WorkScene extends Scene {
  readonly work = new Workloads(this.t);

  async addPriorityClass(short: string, value: number) {
    const name = this.t.name(short);
    await this.t.create(this.kueue.priorityClasses, this.kueue.priorityClass(name, value));
    return name;
  }

  /** As kubectl would, past Sluice. */
  label(job: string, labels: Record<string, string>, dryRun = false) {
    return this.t.kube.patch(JOBS, this.address(job), { metadata: { labels } }, { dryRun });
  }

  /** A checkpoint of where each job stands, without Kueue's counters and explanations, which lag. */
  async note(label: string, more: object = {}) {
    await this.t.afterMarker();
    const seen: Record<string, string> = {};
    for (const name of this.jobs) seen[name] = await this.standingOf(name);
    this.t.checkpoint(label, { ...seen, ...more });
  }

  private async standingOf(name: string) {
    const job = await unless(this.t.kube.get<Job>(JOBS, this.address(name)), 'notFound');
    const workload = await this.workload(name);
    if (!job || !workload) return job ? 'no Workload' : workload ? 'no Job' : 'gone';
    const { spec, status } = workload;
    return [
      job.spec.suspend ? 'suspended' : 'started',
      `in ${spec.queueName}`,
      `priority ${spec.priority}`,
      ...(status?.admission ? [`quota from ${status.admission.clusterQueue}`] : []),
      ...(spec.active === false ? ['deactivated'] : []),
    ].join(', ');
  }
}
