// `sluice simulate` on real job traces: its speed, and the score of its forecasts.

import { readFileSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import Papa from 'papaparse';
import { csvLine } from '@/lib/model/common/csv';
import { KUEUE } from '@/sandbox/kueue/objects';
import { runSluice } from '@/test/support/sluice';
import { timed } from './figures';
import { type ScoredJob, scoreOf } from './forecast-score';
import type { Report } from './report';
import { TARGETS } from './targets';

type Row = Record<string, string>;

interface Replay {
  title: string;
  file: string;
  resource: string;
  /** Other namespaces' jobs are left out. */
  namespace: string;
  quota: number;
  strategy: 'BestEffortFIFO' | 'StrictFIFO';
  hideLimits?: boolean;
  loss: keyof typeof TARGETS;
}

const KTH = {
  file: 'kth-sp2.csv',
  resource: 'cpu',
  namespace: 'kth',
  quota: 100,
  strategy: 'BestEffortFIFO',
} as const;
const HELIOS = {
  file: 'helios-venus.csv',
  resource: 'nvidia.com/gpu',
  namespace: 'vcvgl',
  loss: 'heliosLoss',
} as const;
const REPLAYS: Replay[] = [
  { ...KTH, title: 'KTH, with limits', loss: 'kthLoss' },
  { ...KTH, title: 'KTH, limits hidden', loss: 'kthLossWithoutLimits', hideLimits: true },
  { ...HELIOS, title: 'Helios, 160 GPUs, BestEffortFIFO', quota: 160, strategy: 'BestEffortFIFO' },
  { ...HELIOS, title: 'Helios, 160 GPUs, StrictFIFO', quota: 160, strategy: 'StrictFIFO' },
  { ...HELIOS, title: 'Helios, 128 GPUs, BestEffortFIFO', quota: 128, strategy: 'BestEffortFIFO' },
];

function rowsOf(text: string): Row[] {
  return Papa.parse<Row>(text, { header: true, skipEmptyLines: true }).data;
}

function queuesOf({ namespace, resource, quota, strategy }: Replay): string {
  const queue = KUEUE.clusterQueue(namespace, {
    quota: { plain: { [resource]: quota } },
    queueingStrategy: strategy,
  });
  const items = [queue, KUEUE.localQueue(namespace, 'main', namespace)];
  return JSON.stringify({ kind: 'List', items });
}

async function simulate(
  replay: Replay,
  rows: Row[],
  flags: string[],
): Promise<{ printed: Row[]; ms: number }> {
  const folder = await mkdtemp(path.join(tmpdir(), 'sluice-traces-'));
  const [queues, jobs] = [path.join(folder, 'queues.yaml'), path.join(folder, 'jobs.csv')];
  const columns = Object.keys(rows[0] ?? {}).filter((name) => !replay.hideLimits || name !== 'limit_seconds');
  await writeFile(queues, queuesOf(replay));
  await writeFile(
    jobs,
    [columns, ...rows.map((row) => columns.map((name) => row[name]))].map(csvLine).join(''),
  );
  let printed: Row[] = [];
  const ms = await timed(async () => {
    const { stdout } = await runSluice([
      'simulate',
      '--queues',
      queues,
      '--jobs',
      jobs,
      '-o',
      'csv',
      ...flags,
    ]);
    printed = rowsOf(stdout);
  }).finally(() => rm(folder, { recursive: true }));
  return { printed, ms };
}

export async function measureTraces(folder: string, report: Report): Promise<void> {
  for (const replay of REPLAYS) {
    const { title, file, namespace, resource } = replay;
    const all = rowsOf(readFileSync(path.join(folder, file), 'utf8'));
    const rows = all.filter((row) => row.namespace === namespace);
    const { printed, ms } = await simulate(replay, rows, ['--forecasts']);
    if (replay === REPLAYS[0]) {
      const plain = await simulate(replay, rows, []);
      report.add(title, 'simulate', plain.ms / 1000, TARGETS.simulate, { '# jobs': rows.length });
      report.add(title, 'simulate --forecasts', ms / 1000, TARGETS.simulateForecasts);
    }
    const jobs = printed.map(
      ({ submitted = '', started = '', wait_p10, wait_p50, wait_p90 }, index): ScoredJob => ({
        size: Number(rows[index]?.[resource]),
        submitted: Date.parse(submitted) / 1000,
        started: Date.parse(started) / 1000,
        forecast: wait_p50 ? [wait_p10, wait_p50, wait_p90].map(Number) : undefined,
      }),
    );
    const { loss, recent, bySize, coverage, jobs: scored, declined } = scoreOf(jobs);
    const best = Math.min(recent, bySize);
    report.add(title, 'Loss', loss / best, TARGETS[replay.loss], {
      'loss #': loss,
      'best baseline #': best,
      '# jobs': scored,
      '# declined': declined,
    });
    report.add(title, 'Coverage', 100 * coverage, TARGETS.coverage);
  }
}
