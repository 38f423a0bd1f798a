import { viewName } from '@/lib/model/stream';
import type { JobList } from '@/lib/model/workloads/job-search';
import type { CaseContext } from '../harness';

/** Waits until Sluice finds just that by the name, with a reason for lacking a workload only if one is expected. */
export async function expectFound(t: CaseContext, name: string, expected: object) {
  const find = async () => {
    const { body } = await t.api.get<JobList>(viewName('/api/v1/jobs', { name, namespace: t.namespace }));
    return body.jobs.map((job) => ({ unqueued: null, ...job }));
  };
  await t.expect.poll(find).toMatchObject([{ unqueued: null, ...expected }]);
}
