import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { startSluice } from '@/test/support/sluice';
import { cpuOf } from './figures';
import type { Report } from './report';
import { TARGETS } from './targets';

// By then the past is generated, and the first jobs have ended and are being deleted as fast as new ones arrive.
const SETTLE_MS = 120_000;
const MEASURE_MS = 60_000;

function childOf(parent: number, program: string): number {
  const children = readFileSync(`/proc/${parent}/task/${parent}/children`, 'utf8').trim().split(' ');
  const pid = children.find((each) => readFileSync(`/proc/${each}/comm`, 'utf8').trim() === program);
  if (!pid) throw new Error(`The demo is running no ${program}`);
  return Number(pid);
}

/** What the demo takes of a core while nobody looks at it. */
export async function measureDemo(report: Report): Promise<void> {
  const demo = await startSluice({ kubeconfig: undefined, pages: true });
  try {
    const pids = [childOf(demo.pid, 'kube-apiserver'), childOf(demo.pid, 'etcd'), demo.pid];
    await sleep(SETTLE_MS);
    const [apiServer = NaN, etcd = NaN, sluice = NaN] = await Promise.all(
      pids.map(async (pid) => {
        const [before, startedAt] = [cpuOf(pid), performance.now()];
        await sleep(MEASURE_MS);
        return (100 * (cpuOf(pid) - before)) / (performance.now() - startedAt);
      }),
    );
    report.add('demo', 'Idle, control plane included', apiServer + etcd + sluice, TARGETS.demoIdle, {
      'API server #%': apiServer,
      'etcd #%': etcd,
      'Sluice and the stand-ins #%': sluice,
    });
  } finally {
    await demo.stop();
  }
}
