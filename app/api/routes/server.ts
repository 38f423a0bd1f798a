import { z } from 'zod';
import { openRoute } from '@/lib/api/route';
import { Problem } from '@/lib/model/common/problem';

const okSchema = z.object({ status: z.literal('ok') });

export const serverRoutes = [
  openRoute({
    method: 'GET',
    path: '/healthz',
    summary: 'The process is alive',
    answer: okSchema,
    handle: () => ({ status: 'ok' as const }),
  }),
  openRoute({
    method: 'GET',
    path: '/readyz',
    summary: 'Each source has been listed, or found absent or forbidden',
    answer: okSchema,
    handle({ runtime }) {
      // One cluster that is down must not take the console of the others out of service.
      const awaited = runtime.clusters.filter(({ ready, unreachable }) => ready || !unreachable);
      if (awaited.length === 0 || !awaited.every(({ ready }) => ready))
        throw new Problem(
          'notReady',
          'Sluice has not finished its first read of the cluster. If this lasts, see its log.',
        );
      return { status: 'ok' as const };
    },
  }),
];
