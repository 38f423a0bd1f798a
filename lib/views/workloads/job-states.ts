// For those who wait on a job, perhaps for days. Unlike the list, it makes no forecast and reads nothing on a clock.

import { MultiMap } from '@/lib/model/common/multimap';
import { compareText } from '@/lib/model/common/words';
import { inScope, jobUidOf, type WorkRecord } from '@/lib/model/records';
import { isBehind, isUnfinished, type WorkState } from '@/lib/model/vocabulary';
import {
  type JobState,
  type JobStates,
  jobStatesQuerySchema,
  jobStatesSchema,
} from '@/lib/model/workloads/job-states';
import { sourcesOf, type ViewerContext } from '@/lib/viewer/context';
import { liveDocument } from '../live/live-view';
import { defineView } from '../view';

const ADVANCE: Record<WorkState, number> = {
  suspended: 0,
  pending: 1,
  reserved: 2,
  admitted: 3,
  succeeded: 4,
  failed: 4,
};

function stateOf(job: string, workloads: WorkRecord[]): JobState {
  const { state, uid, admittedAt, lastRun } = workloads.reduce((a, b) =>
    (ADVANCE[a.state] - ADVANCE[b.state] || compareText(b.createdAt, a.createdAt)) <= 0 ? a : b,
  );
  const ran = state === 'succeeded' || Boolean(admittedAt ?? lastRun?.since);
  return { job, state, workload: uid, wasAdmitted: isUnfinished(state) ? state === 'admitted' : ran };
}

function workOf(contexts: ViewerContext[], jobs: ReadonlySet<string>): WorkRecord[] {
  const found: WorkRecord[] = [];
  for (const { cluster, access } of contexts)
    for (const source of cluster.sources)
      for (const work of source.store.allWork())
        if (jobs.has(jobUidOf(work)) && inScope(access.workScope(source), work.namespace)) found.push(work);
  return found;
}

function describe(contexts: ViewerContext[], work: WorkRecord[]): JobStates {
  const byJob = new MultiMap<string, WorkRecord>();
  for (const one of work) byJob.add(jobUidOf(one), one);
  return {
    jobs: [...new Set(work.map(jobUidOf))].sort().map((job) => stateOf(job, [...byJob.get(job)])),
    complete: !sourcesOf(contexts).some(({ status }) => isBehind(status)),
  };
}

export const jobStatesView = defineView({
  path: '/api/v1/job-states',
  summary: 'Whether some jobs wait, are admitted or have ended',
  query: jobStatesQuerySchema,
  answer: jobStatesSchema,
  read: (contexts, { job }) => describe(contexts, workOf(contexts, new Set(job))),
  follow(contexts, { job }, send) {
    const jobs = new Set(job);
    let shown = new Set<string>();
    const make = (): JobStates => {
      const work = workOf(contexts, jobs);
      shown = new Set(work.map(({ uid }) => uid));
      return describe(contexts, work);
    };
    return liveDocument(
      make,
      ({ sources }) =>
        [...sources].some(
          ([{ store }, { everything, work }]) =>
            everything ||
            [...work].some((uid) => shown.has(uid) || jobs.has(jobUidOf(store.work(uid) ?? { uid }))),
        ),
      send,
    );
  },
});
