import { sql } from 'kysely';
import { NAMESPACES } from '@/lib/kube/types';
import { toSeconds } from '@/lib/ledger/entries';
import { LedgerService } from '@/lib/ledger/service';
import { LEDGER_DEFAULTS } from '@/lib/ledger/settings';
import type { Usage } from '@/lib/model/ledger/usage';
import { startControlPlane } from '@/sandbox/control-plane';
import { locate, withDatabase } from '@/test/ledger/engines';
import { startSluice } from '@/test/support/sluice';
import { median, memoryOf, timed } from './figures';
import { DAYS, writeYear } from './ledger-past';
import type { Report } from './report';
import { TARGETS } from './targets';

const KEY = { cluster: 'bench', scheduler: 'kueue' };
const GROUPINGS = ['queue', 'user', 'day', 'namespace&daily=true'];
const REPEATS = 3;

function countJobs(address: string): Promise<number> {
  return withDatabase(address, async (db) => {
    const { count } = await db
      .selectFrom('jobs')
      .select(({ fn }) => fn.countAll<number>().as('count'))
      .executeTakeFirstOrThrow();
    return count;
  });
}

async function bytesOnDisk(address: string): Promise<number> {
  const query =
    locate(address).engine === 'sqlite'
      ? sql<{
          bytes: number;
        }>`select page_count * page_size as bytes from pragma_page_count, pragma_page_size`
      : sql<{ bytes: number }>`select pg_database_size(current_database()) as bytes`;
  return (await withDatabase(address, (db) => query.execute(db))).rows[0]?.bytes ?? NaN;
}

/** Reports over HTTP on a year of jobs. A database that an earlier run has filled is used as it is. */
export async function measureReports(address: string, wanted: number, report: Report): Promise<void> {
  const location = locate(address);
  if ((await countJobs(address)) === 0) {
    const service = new LedgerService({ location, retentionDays: LEDGER_DEFAULTS.retentionDays });
    await writeYear(service, KEY, wanted, toSeconds(Date.now())).finally(() => service.close());
  }
  const jobs = await countJobs(address);
  const label = `${location.engine} ${jobs.toLocaleString('en-US')} jobs`;
  report.add(label, 'On disk, for each job', (await bytesOnDisk(address)) / jobs, TARGETS.bytesPerJob);

  const plane = await startControlPlane();
  const cluster = (await plane.kube.get(NAMESPACES, { name: 'kube-system' })).metadata.uid;
  await withDatabase(address, (db) => db.updateTable('sources').set({ cluster, writer_until: 0 }).execute());
  const sluice = await startSluice({ kubeconfig: plane.kubeconfig, env: { SLUICE_DATABASE: address } });
  try {
    for (const [days, target] of [
      [30, TARGETS.monthReport],
      [DAYS, TARGETS.yearReport],
    ] as const) {
      for (const by of GROUPINGS) {
        let counted = 0;
        const ask = async (): Promise<void> => {
          const { status, body } = await sluice.api.get<Usage>(
            `/api/v1/usage?from=${days}d&timeZone=Europe/Oslo&by=${by}`,
          );
          if (status !== 200) throw new Error(body.detail);
          counted = body.total.jobs;
        };
        const times: number[] = [];
        while (times.length < REPEATS) times.push(await timed(ask));
        report.add(label, `Report of ${days} days by ${by}`, median(times), target, {
          '# jobs': counted,
          'slowest # ms': Math.max(...times),
        });
      }
    }
    report.add(label, 'Peak memory with those reports', memoryOf(sluice.pid, 'VmHWM'), { unit: 'MB' });
  } finally {
    await sluice.stop();
    await plane.stop();
  }
}
