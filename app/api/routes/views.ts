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
        const first = view.read(contexts, call.query);
        return (await view.fetchMissing?.(contexts, first)) ? view.read(contexts, call.query) : first;
      },
    }),
  ];
}

export const viewRoutes = Object.values<View>(VIEWS).flatMap(routeOf);
