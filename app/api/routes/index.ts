import { z } from 'zod';
import { openApiDocument } from '@/lib/api/openapi';
import { openRoute, type Route } from '@/lib/api/route';
import { actionRoutes } from './actions';
import { batchRoutes } from './batches';
import { budgetsRoute } from './budgets';
import { doctorRoute } from './doctor';
import { fitRoute } from './fit';
import { insightRoutes } from './insight';
import { jobsRoute } from './jobs';
import { ledgerRoutes } from './ledger';
import { queueRoutes } from './queues';
import { quotaRoutes } from './quota';
import { scheduleRoutes } from './schedules';
import { serverRoutes } from './server';
import { sessionRoutes } from './session';
import { stopRoutes } from './stops';
import { streamRoute } from './stream';
import { viewRoutes } from './views';
import { workloadActionRoutes } from './workload-actions';
import { workloadRoutes } from './workloads';

let document: object | undefined;

/** Every route there is. app.ts and the OpenAPI document are both made from this. */
export const ROUTES: readonly Route[] = [
  ...serverRoutes,
  ...sessionRoutes,
  ...viewRoutes,
  ...queueRoutes,
  ...quotaRoutes,
  ...batchRoutes,
  ...actionRoutes,
  ...stopRoutes,
  ...scheduleRoutes,
  doctorRoute,
  ...workloadRoutes,
  jobsRoute,
  fitRoute,
  ...insightRoutes,
  ...ledgerRoutes,
  budgetsRoute,
  ...workloadActionRoutes,
  streamRoute,
  openRoute({
    method: 'GET',
    path: '/api/v1/openapi.json',
    summary: 'This document',
    answer: z.looseObject({}),
    handle: ({ runtime }) => ({
      ...(document ??= openApiDocument(ROUTES)),
      servers: [{ url: runtime.prefix || '/' }],
    }),
  }),
];
