import { z } from 'zod';
import { Problem } from '@/lib/model/problem';
import { openRoute } from '../route';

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
      if (!runtime.clusters.every(({ ready }) => ready))
        throw new Problem('notReady', 'The first list is not complete.');
      return { status: 'ok' as const };
    },
  }),
];
