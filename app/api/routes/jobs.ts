import { contextsFor, route } from '@/lib/api/route';
import { jobListSchema, jobQuerySchema } from '@/lib/model/workloads/job-search';
import { findJobs } from '@/lib/views/jobs';

export const jobsRoute = route({
  method: 'GET',
  path: '/api/v1/jobs',
  summary: 'Jobs by any of their names, also those that have no workload, with the reason',
  query: jobQuerySchema,
  answer: jobListSchema,
  handle: async (call) => findJobs(await contextsFor(call), call.viewer, call.query, call.signal),
});
