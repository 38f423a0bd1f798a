import { contextsFor, route } from '@/lib/api/route';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { fitRequestSchema, fitSchema } from '@/lib/model/forecast/fit';
import { onlyContext } from '@/lib/viewer/context';
import { checkFit } from '@/lib/views/fit';

export const fitRoute = route({
  method: 'POST',
  path: '/api/v1/fit',
  summary:
    'Whether a job would be accepted, fit, borrow or preempt, and when it would start. It creates nothing',
  query: clusterQuerySchema,
  body: fitRequestSchema,
  answer: fitSchema,
  handle: async (call) => checkFit(onlyContext(await contextsFor(call)), call.viewer, call.body, call.signal),
});
