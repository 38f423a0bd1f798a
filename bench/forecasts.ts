// Forecasts for pages of rows on the full load, whose queues each have a past of a few jobs.

import { NAMESPACES } from '@/lib/kube/types';
import { DAY, toSeconds } from '@/lib/ledger/entries';
import type { Workload } from '@/lib/model/workloads/workload';
import { Draw } from '@/sandbox/demo/draw';
import { factsOf, HOUR, ledgerAt, START, type Timed } from '@/test/ledger/past';
import { startSluice } from '@/test/support/sluice';
import { coreShare, median, timed } from './figures';
import type { Load } from './load';
import { longestBlock } from './observers';
import { untilSettled } from './server';
import { namespaceOf, queueName } from './shapes';
import type { Report } from './report';
import { TARGETS } from './targets';

const PAST_JOBS_PER_QUEUE = 6;
const ROWS = 50;
const PAGES = 5;
const IDLE_SECONDS = 60;

async function writePast({ plane, queues, shape }: Load, database: string): Promise<void> {
  const [now, draw] = [toSeconds(Date.now()), new Draw(17)];
  const facts = Array.from({ length: queues * PAST_JOBS_PER_QUEUE }, (_, index): Timed => {
    const [queue, until] = [index % queues, now - START - draw.between(HOUR, 5 * DAY)];
    const since = until - draw.between(HOUR, 3 * DAY);
    const created = since - draw.between(0, DAY);
    const namespace = namespaceOf(queue);
    const fact = factsOf({ uid: `${index}`, namespace, gpus: 1, created, runs: [[since, until]] }).at(
      -1,
    ) as Timed;
    const place = { queue: `localqueue:${namespace}:${queueName(queue)}`, grantedBy: shape.queueId(queue) };
    return fact.type === 'work'
      ? { ...fact, work: { ...fact.work, account: { ...fact.work.account, ...place } } }
      : fact;
  });
  const cluster = (await plane.kube.get(NAMESPACES, { name: 'kube-system' })).metadata.uid;
  const past = ledgerAt(database, now - HOUR);
  await past.record(facts, { cluster, scheduler: shape.name }).finally(() => past.service.close());
}

const idleCpu = async (pid: number): Promise<number> => 1000 * (await coreShare(pid, IDLE_SECONDS));

export async function measureForecasts(load: Load, database: string, report: Report): Promise<void> {
  await writePast(load, database);
  const sluice = await startSluice({ kubeconfig: load.plane.kubeconfig, env: { SLUICE_DATABASE: database } });
  const label = load.label;
  const pages: Record<string, (page: number) => object> = {
    'of one queue': (page) => ({ queue: load.shape.queueId((page * 101) % load.queues) }),
    'of all queues': (page) => ({ sort: 'name', offset: page * 5_000 }),
    'with a queue in each row': (page) => ({ sort: 'createdAt', offset: 1_075 + page * 2_000 }),
  };
  try {
    await untilSettled(sluice);
    const idleBefore = await idleCpu(sluice.pid);
    for (const [title, queryOf] of Object.entries(pages)) {
      const [times, blocked, again]: [number[], number[], number[]] = [[], [], []];
      const shown: Workload[] = [];
      for (let page = 0; page < PAGES; page++) {
        let rows: Workload[] = [];
        const read = async (): Promise<void> => {
          do
            ({ workloads: rows } = await sluice.api.workloads({
              state: 'pending',
              limit: ROWS,
              ...queryOf(page),
            }));
          while (rows.some(({ forecast }) => !forecast));
        };
        blocked.push(await longestBlock(sluice.url, async () => times.push(await timed(read))));
        again.push(await longestBlock(sluice.url, read));
        shown.push(...rows);
      }
      const count = (method: string): number =>
        shown.filter(({ forecast }) => forecast && 'method' in forecast && forecast.method === method).length;
      report.add(label, `Forecasts for a page ${title}`, median(times), TARGETS.forecastPage, {
        'slowest # ms': Math.max(...times),
        '# rows': shown.length,
        '# by replay': count('replay'),
        '# by past waits': count('pastWaits'),
      });
      report.add(label, `Others blocked by those ${title}`, median(blocked), TARGETS.forecastBlocking, {
        'longest # ms': Math.max(...blocked),
        'by the page alone # ms': median(again),
      });
    }
    report.add(
      label,
      'CPU once nobody looks',
      await idleCpu(sluice.pid),
      { unit: 'ms a second' },
      { 'before any forecast # ms': idleBefore },
    );
  } finally {
    await sluice.stop();
  }
}
