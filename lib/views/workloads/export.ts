import { setImmediate } from 'node:timers/promises';
import { BYTE_ORDER_MARK, type CsvCell, csvLine } from '@/lib/model/common/csv';
import { Problem } from '@/lib/model/common/problem';
import { listed } from '@/lib/model/common/words';
import { shownAs } from '@/lib/model/records';
import { isBehind } from '@/lib/model/vocabulary';
import type { Workload, WorkloadExport } from '@/lib/model/workloads/workload';
import { sourcesOf, type ViewerContext } from '@/lib/viewer/context';
import { explainers, type FoundWork, searchWork } from '@/lib/viewer/work-search';
import { describeWork } from '.';
import { type SortKey, WorkOrder } from './order';

const ROWS_AT_A_TIME = 1000;

const COLUMNS: Record<string, (workload: Workload) => CsvCell> = {
  cluster: ({ cluster }) => cluster,
  scheduler: ({ scheduler }) => scheduler,
  namespace: ({ namespace }) => namespace,
  kind: (workload) => shownAs(workload).kind,
  name: (workload) => shownAs(workload).name,
  queue: ({ queue }) => queue,
  state: ({ state }) => state,
  why: ({ why }) => why?.code,
  whyMessage: ({ why }) => why?.message,
  position: ({ position }) => position,
  positionEstimated: ({ positionEstimated }) => positionEstimated,
  priority: ({ priority }) => priority,
  flavors: ({ flavors }) => flavors?.join(' '),
  createdAt: ({ createdAt }) => createdAt,
  waitingSince: ({ waitingSince }) => waitingSince,
  admittedAt: ({ admittedAt }) => admittedAt,
  workload: ({ name }) => name,
  uid: ({ uid }) => uid,
};

/** These follow the columns of the requests, so that a script which counts columns still finds those. */
const LAST_COLUMNS: typeof COLUMNS = {
  user: ({ user }) => user,
  worker: ({ placement }) => placement?.worker,
  borrowed: ({ borrowed }) => borrowed?.join(' '),
};

/** An exported file cannot show a warning, so it is made only from live data. */
function checkLive(contexts: ViewerContext[]): void {
  const troubled = sourcesOf(contexts).filter(({ status }) => isBehind(status));
  if (troubled.length === 0) return;
  const names = listed(troubled.map(({ title, cluster }) => `${title} in ${cluster}`));
  throw new Problem('clusterUnreachable', `The data of ${names} is not live, so the export would be wrong.`);
}

/** The matching work as of the call, in pieces that are each sorted and written when they are asked for. */
export async function exportWorkloads(
  contexts: ViewerContext[],
  query: WorkloadExport,
): Promise<AsyncIterable<string>> {
  checkLive(contexts);
  const order = new WorkOrder(query.sort);
  const rows: (FoundWork & { key: SortKey })[] = [];
  const requested = new Set<string>();
  const readable = await searchWork(contexts, query, explainers(), (work, from) => {
    rows.push({ from, work, key: order.keyOf(work) });
    for (const resource in work.requests) requested.add(resource);
  });
  if (!readable)
    throw new Problem(
      'forbidden',
      "Cannot export: either you or Sluice's own account may not list workloads.",
    );
  const resources = [...requested].sort();

  async function* pieces(): AsyncGenerator<string> {
    yield (
      BYTE_ORDER_MARK +
      csvLine([
        ...Object.keys(COLUMNS),
        ...resources.map((name) => `requests.${name}`),
        ...Object.keys(LAST_COLUMNS),
      ])
    );
    for (let start = 0; start < rows.length; start += ROWS_AT_A_TIME) {
      await setImmediate();
      const explain = explainers();
      yield order
        .window(rows, start, start + ROWS_AT_A_TIME, start)
        .map((row) => describeWork(row, explain))
        .map((workload) =>
          csvLine([
            ...Object.values(COLUMNS).map((cell) => cell(workload)),
            ...resources.map((name) => workload.requests[name]),
            ...Object.values(LAST_COLUMNS).map((cell) => cell(workload)),
          ]),
        )
        .join('');
    }
  }
  return pieces();
}
