import { z } from 'zod';
import type { ClusterChanges } from '@/lib/cluster/cluster';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { Problem } from '@/lib/model/common/problem';
import {
  workloadGroupQuerySchema,
  workloadGroupsSchema,
  workloadListSchema,
  workloadQuerySchema,
} from '@/lib/model/workloads/workload';
import { workloadAnswerSchema } from '@/lib/model/workloads/workload-detail';
import type { ViewerContext } from '@/lib/viewer/context';
import { locateWork } from '@/lib/viewer/find-work';
import { listWithPast } from '../ledger/past-work';
import { touchesViewer } from '../live/touches';
import { defineView } from '../view';
import { learnAbout, listWorkloads } from '.';
import { describeWorkInDetail } from './detail';
import { groupWorkloads } from './groups';

const UPDATES = {
  // Why work waits can change with any queue of its cohort. A tenant learns of other teams' queues at the next refresh.
  dependsOn: (changes: ClusterChanges, _: unknown, contexts: ViewerContext[]) =>
    touchesViewer(changes, contexts),
  // A wait grows long, a backoff ends and arrivals age with no change in the cluster.
  refreshMs: 5_000,
};

export const workloadsView = defineView({
  path: '/api/v1/workloads',
  summary: 'One page of workloads, each with why it waits',
  query: workloadQuerySchema,
  answer: workloadListSchema,
  read(contexts, query) {
    if (query.past)
      throw new Problem('badRequest', 'past: the stream has only live work. Use GET /api/v1/workloads.');
    return listWorkloads(contexts, query);
  },
  readPast: (context, query) => (query.past ? listWithPast(context, query) : undefined),
  fetchMissing: (contexts, { workloads }) => learnAbout(contexts, workloads),
  ...UPDATES,
});

/** The part that is in memory. GET /api/v1/workloads/{uid} also asks the cluster, as the viewer. */
export const workloadView = defineView({
  summary: 'One workload',
  query: clusterQuerySchema.extend({ uid: z.string() }),
  answer: workloadAnswerSchema.pick({ workload: true }),
  read: (contexts, { uid }) => ({ workload: describeWorkInDetail(locateWork(contexts, uid)) }),
  fetchMissing: (contexts, { workload }) => learnAbout(contexts, [workload]),
  ...UPDATES,
});

export const workloadGroupsView = defineView({
  path: '/api/v1/workload-groups',
  summary: 'Workloads counted by namespace, kind or label, with their arrivals per minute',
  query: workloadGroupQuerySchema,
  answer: workloadGroupsSchema,
  read: groupWorkloads,
  ...UPDATES,
});
