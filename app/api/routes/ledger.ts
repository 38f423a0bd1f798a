import { csvResponse } from '@/lib/api/responses';
import { contextsFor, ledgerFor, route } from '@/lib/api/route';
import { ledgerStatusSchema } from '@/lib/model/ledger/ledger';
import { preemptionQuerySchema, preemptionsSchema } from '@/lib/model/ledger/preemptions';
import { usageFilterSchema, usageJobsSchema, usageQuerySchema, usageSchema } from '@/lib/model/ledger/usage';
import { usageCsv } from '@/lib/model/ledger/usage-csv';
import { jobsCsv } from '@/lib/views/ledger/job-export';
import { preemptionsOf, usageJobsOf, usageOf } from '@/lib/views/ledger/usage';

export const ledgerRoutes = [
  route({
    method: 'GET',
    path: '/api/v1/ledger',
    summary: 'Whether the past is being recorded, and for how long it is kept',
    answer: ledgerStatusSchema,
    handle: async (call) =>
      call.runtime.ledger.status((await contextsFor(call)).every(({ access }) => access.seesAll)),
  }),
  route({
    method: 'GET',
    path: '/api/v1/usage',
    summary: 'Who held how much quota in a period',
    query: usageQuerySchema,
    answer: usageSchema,
    handle: async (call) => usageOf(await ledgerFor(call), call.query),
  }),
  route({
    method: 'GET',
    path: '/api/v1/usage.csv',
    summary: 'The same rows, for a spreadsheet',
    query: usageQuerySchema,
    answer: 'text/csv',
    handle: async (call) =>
      csvResponse('usage.csv', [usageCsv(await usageOf(await ledgerFor(call), call.query))]),
  }),
  route({
    method: 'GET',
    path: '/api/v1/usage/jobs',
    summary: 'The workloads that held the most in a period',
    query: usageFilterSchema,
    answer: usageJobsSchema,
    handle: async (call) => usageJobsOf(await ledgerFor(call), call.query),
  }),
  route({
    method: 'GET',
    path: '/api/v1/usage/jobs.csv',
    summary: 'All work that waited or ran in a period, with all its resources, for `sluice simulate`',
    query: usageFilterSchema,
    answer: 'text/csv',
    handle: async (call) => csvResponse('jobs.csv', await jobsCsv(await ledgerFor(call), call.query)),
  }),
  route({
    method: 'GET',
    path: '/api/v1/preemptions',
    summary: 'Who displaced whom in a period, and the hours lost',
    query: preemptionQuerySchema,
    answer: preemptionsSchema,
    handle: async (call) => preemptionsOf(await ledgerFor(call), call.query),
  }),
];
