import { z } from 'zod';
import { lensesFor, route } from '@/lib/api/route';
import { checkUpSchema } from '@/lib/model/check-up';
import { clusterQuerySchema } from '@/lib/model/input';
import { VERSION } from '@/lib/model/version';
import { checkUp } from '@/lib/views/check-up';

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
  answer: checkUpSchema,
  async handle(call) {
    const perCluster = (await lensesFor(call)).map(async (lens) =>
      (await checkUp(lens, call.viewer, call.query.namespace)).map((finding) => ({
        cluster: lens.cluster.name,
        ...finding,
      })),
    );
    return { version: VERSION, checks: (await Promise.all(perCluster)).flat() };
  },
});
