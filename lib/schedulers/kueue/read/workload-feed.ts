import type { KubeObject } from '@/lib/kube/types';
import { holdsQuota, isUnfinished } from '@/lib/model/vocabulary';
import type { Feed } from '@/lib/schedulers/scheduler';
import { GROUP, WORKLOADS } from '../resources';
import type { KueueWork, WorkWriter } from '../types';
import { readWorkload } from './workload';

function rank({ state }: KueueWork): number {
  return holdsQuota(state) ? 2 : Number(isUnfinished(state));
}

/** The slice that holds quota stands for the job; else the one that asks for it; else the last. */
function representative(slices: Iterable<KueueWork>): KueueWork | undefined {
  return [...slices].sort(
    (a, b) => rank(b) - rank(a) || b.createdAt.localeCompare(a.createdAt) || a.uid.localeCompare(b.uid),
  )[0];
}

/** Turns Workloads into one record per job: a Workload's variants are dropped, an elastic job's slices merged. */
export function workloadFeed(writer: WorkWriter, userKeys?: readonly string[]): Feed {
  const slicesByJob = new Map<string, Map<string, KueueWork>>();
  const jobOfSlice = new Map<string, string>();

  function publish(job: string): void {
    const slices = [...(slicesByJob.get(job)?.values() ?? [])];
    const work = representative(slices);
    const pending = work && holdsQuota(work.state) && slices.find(({ state }) => state === 'pending');
    if (pending) {
      const scalingUp = { elastic: { scalingUp: true }, pendingSlice: pending.facts };
      return writer.putWork(job, { ...work, detail: work.detail ?? 'scalingUp', ...scalingUp });
    }
    if (work) return writer.putWork(job, work);
    slicesByJob.delete(job);
    writer.removeWork(job);
  }

  function remove(key: string): void {
    const job = jobOfSlice.get(key);
    if (!job) return writer.removeWork(key);
    jobOfSlice.delete(key);
    slicesByJob.get(job)?.delete(key);
    publish(job);
  }

  function upsert(object: KubeObject, key: string): void {
    const work = readWorkload(object, userKeys);
    const { owner } = work;
    if (owner?.kind === 'Workload' && owner.apiVersion.startsWith(`${GROUP}/`)) return remove(key);
    const job = work.elastic && owner?.uid;
    // Otherwise the record is replaced in place, so that the writer can carry over what it remembers.
    if (jobOfSlice.get(key) !== job) remove(key);
    if (!job) return writer.putWork(key, work);
    jobOfSlice.set(key, job);
    slicesByJob.set(job, (slicesByJob.get(job) ?? new Map<string, KueueWork>()).set(key, work));
    publish(job);
  }

  return { family: WORKLOADS, role: 'work', upsert, remove };
}
