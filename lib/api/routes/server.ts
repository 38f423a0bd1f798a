import { z } from 'zod';
import { Problem } from '@/lib/model/problem';
import { sessionSchema } from '@/lib/model/session';
import { VERSION } from '@/lib/model/version';
import { openRoute, route } from '../route';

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
  route({
    method: 'GET',
    path: '/api/v1/session',
    summary: 'Who is asking, and how this Sluice is set up',
    answer: sessionSchema,
    async handle({ runtime: { clusters, auth, readOnly, demo }, viewer }) {
      const name = await Promise.any(clusters.map((cluster) => viewer.nameIn(cluster)));
      return {
        user: { name },
        auth,
        readOnly,
        demo,
        version: VERSION,
        clusters: clusters.map((cluster) => cluster.name),
      };
    },
  }),
];
