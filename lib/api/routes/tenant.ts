import { tenantQuerySchema, tenantSchema } from '@/lib/model/tenant';
import { describeTenant } from '@/lib/views/tenant';
import { lensesFor, route } from '../route';

export const tenantRoute = route({
  method: 'GET',
  path: '/api/v1/tenant',
  summary: 'What a tenant sees: their queues, whether each takes and starts work, and their use of its quota',
  query: tenantQuerySchema,
  answer: tenantSchema,
  handle: async (call) => describeTenant(await lensesFor(call), call.query),
});
