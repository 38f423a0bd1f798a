import { z } from 'zod';
import { contextsFor, route } from '@/lib/api/route';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { VERSION } from '@/lib/model/common/version';
import { doctorReportSchema } from '@/lib/model/doctor';
import { doctor } from '@/lib/views/doctor';
import { webhookFindings } from '@/lib/webhooks/doctor';

export const doctorRoute = route({
  method: 'GET',
  path: '/api/v1/doctor',
  summary: "Versions, what is installed and the caller's rights",
  query: clusterQuerySchema.extend({
    namespace: z
      .string()
      .regex(/^[a-z0-9-]{1,63}$/, 'must be the name of a namespace')
      .optional()
      .describe('Also checks that its queues can admit work'),
  }),
  answer: doctorReportSchema,
  async handle(call) {
    const perCluster = (await contextsFor(call)).map(async (context) =>
      [
        ...(await doctor(context, call.viewer, call.runtime.ledger, call.query.namespace)),
        ...webhookFindings(context, call.runtime.notifiers),
      ].map((finding) => ({
        cluster: context.cluster.name,
        ...finding,
      })),
    );
    return { version: VERSION, checks: (await Promise.all(perCluster)).flat() };
  },
});
