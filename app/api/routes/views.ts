import { lensesFor, route, type Route } from '@/lib/api/route';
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
        const lenses = await lensesFor(call);
        const first = view.read(lenses, call.query);
        return (await view.fetchMissing?.(lenses, first)) ? view.read(lenses, call.query) : first;
      },
    }),
  ];
}

export const viewRoutes = Object.values<View>(VIEWS).flatMap(routeOf);
