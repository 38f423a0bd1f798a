import { contextsFor, type Route, route } from '@/lib/api/route';
import { VIEWS } from '@/lib/views/catalog';
import type { View } from '@/lib/views/view';

function routeOf(view: View): Route[] {
  const { path, summary, query, answer } = view;
  if (!path) return [];
  return [
    route({
      method: 'GET',
      path,
      summary,
      query,
      answer,
      async handle(call) {
        const contexts = await contextsFor(call);
        const past = view.readPast?.({ ledger: call.runtime.ledger, contexts }, call.query);
        if (past) return past;
        const first = await view.read(contexts, call.query);
        return (await view.fetchMissing?.(contexts, first)) ? view.read(contexts, call.query) : first;
      },
    }),
  ];
}

export const viewRoutes = Object.values<View>(VIEWS).flatMap(routeOf);
