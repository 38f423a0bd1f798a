import { z } from 'zod';
import { parseQuery } from '@/lib/model/input';
import { type Workload, workloadGroupQuerySchema, workloadQuerySchema } from '@/lib/model/workload';
import type { ViewMaker } from './catalog';
import type { Lens } from './lens';
import { liveDocument, touches } from './live-view';
import { describeWorkInDetail, locateWork } from './workload';
import { groupWorkloads } from './workload-groups';
import { learnPlaces, listWorkloads } from './workloads';

// A wait grows long, a backoff ends and arrivals age with no change in the cluster.
const TICK_MS = 5_000;

function liveWork<Answer extends object>(
  make: (lenses: Lens[]) => Answer,
  shown: (answer: Answer) => Workload[],
): ViewMaker {
  return (lenses, send) => {
    const render = (): Answer => {
      const answer = make(lenses);
      void learnPlaces(lenses, shown(answer));
      return answer;
    };
    // Why work waits can change with any queue of its cohort, so no change is too far away to look.
    const view = liveDocument(render, (changes) => changes.sources.size === 0 || touches(changes), send);
    const tick = setInterval(() => {
      for (const { cluster } of lenses.slice(0, 1))
        view.advance({ cluster, sources: new Map(), actions: [], stops: false });
    }, TICK_MS).unref();
    return {
      ...view,
      close() {
        clearInterval(tick);
        view.close?.();
      },
    };
  };
}

// A filter comes from a page's URL. Read within the view, a mistyped one fails that view and not the tab's stream.
export const WORKLOAD_VIEWS: Record<string, (parameters: URLSearchParams) => ViewMaker> = {
  workloads: (parameters) =>
    liveWork(
      (lenses) => listWorkloads(lenses, parseQuery(workloadQuerySchema, parameters)),
      ({ workloads }) => workloads,
    ),
  workload(parameters) {
    const { uid } = parseQuery(z.object({ uid: z.string() }), parameters);
    return liveWork(
      (lenses) => ({ workload: describeWorkInDetail(locateWork(lenses, uid)) }),
      ({ workload }) => [workload],
    );
  },
  'workload-groups': (parameters) =>
    liveWork(
      (lenses) => groupWorkloads(lenses, parseQuery(workloadGroupQuerySchema, parameters)),
      () => [],
    ),
};
