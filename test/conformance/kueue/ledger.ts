import type { Preemptions } from '@/lib/model/ledger/preemptions';
import type { WorkloadAnswer } from '@/lib/model/workloads/workload-detail';
import type { Workload } from '@/sandbox/kueue/types';
import { findCondition } from '@/sandbox/support/conditions';
import { defineCase } from '../harness';
import { secondsOf, startWatchLog, untilUsageGrows, usageIn } from '../support/watch-log';
import { Scene } from './scene';

const NOMINAL = 2;
const CORES: Record<string, number> = { own: 1, borrows: 3, reclaims: 2 };

/** Each time that a job held quota, from the log alone. */
function runsIn(versions: Workload[]) {
  const runs: { job: string; queue: string; since: number; until?: number; evictedAt?: number }[] = [];
  for (const { metadata, status } of versions) {
    const job = metadata.ownerReferences![0]!.name;
    const [reserved, finished, evicted] = ['QuotaReserved', 'Finished', 'Evicted'].map((type) =>
      findCondition(status?.conditions, type),
    );
    const holds = reserved?.status === 'True' && finished?.status !== 'True';
    const open = runs.find((run) => run.job === job && run.until === undefined);
    if (holds && !open)
      runs.push({
        job,
        queue: status!.admission!.clusterQueue,
        since: secondsOf(reserved.lastTransitionTime),
      });
    if (open && evicted?.status === 'True') open.evictedAt = secondsOf(evicted.lastTransitionTime);
    if (open && !holds)
      open.until = secondsOf((finished?.status === 'True' ? finished : reserved)!.lastTransitionTime);
  }
  return runs;
}

export const ledgerHours = defineCase({
  id: 'ledger-hours',
  title: "the ledger's hours, borrowing and preemption equal a sum from the watch log",
  releases: ['v0.19.2'],
  needs: ['nodes'],
  async run(t) {
    const scene = new Scene(t);
    const log = await startWatchLog<Workload>(t, scene.kueue.workloads);
    const cohort = t.name('cohort');
    const borrower = await scene.addQueues('borrower', { cpu: NOMINAL, cohort });
    const lender = await scene.addQueues('lender', {
      cpu: NOMINAL,
      cohort,
      preemption: { reclaimWithinCohort: 'Any' },
    });
    const run = async (name: string, { LocalQueue }: typeof lender) => {
      await scene.run(name, LocalQueue, { cpu: CORES[name] });
      await untilUsageGrows(t, 'cpu');
    };
    const finish = async (name: string) => {
      await t.until(`the pod of ${name}`, () =>
        t.sandbox.nodes.finish({ namespace: t.namespace, owner: name }),
      );
      await scene.untilCondition(name, 'Finished', /^True/);
    };
    await run('own', borrower);
    await run('borrows', borrower);
    await run('reclaims', lender);
    const { reason, message } = findCondition(
      (await scene.workload('borrows'))!.status!.conditions,
      'Evicted',
    )!;
    t.checkpoint('preempted', { reason, message: message!.replace(/[\da-f-]{36}/g, 'UID') });
    await finish('reclaims');
    await scene.untilStarted('borrows');
    await untilUsageGrows(t, 'cpu');
    for (const name of ['borrows', 'own']) await finish(name);
    await t.until('the log to have every end', () => runsIn(log.versions).every(({ until }) => until));
    log.stop();

    const runs = runsIn(log.versions);
    t.checkpoint(
      'runs',
      runs.map(({ job, evictedAt }) => `${job}${evictedAt ? ', evicted' : ''}`),
    );
    const lost = runs.reduce(
      (sum, { job, since, evictedAt = since }) => sum + CORES[job]! * (evictedAt - since),
      0,
    );
    const rows = [borrower, lender].map(({ ClusterQueue: { id, name } }) => {
      let [held, borrowed] = [0, 0];
      for (let second = runs[0]!.since; runs.some(({ until }) => until! > second); second++) {
        const holding = runs.filter(
          ({ queue, since, until }) => queue === name && since <= second && second < until!,
        );
        const cores = holding.reduce((sum, { job }) => sum + CORES[job]!, 0);
        [held, borrowed] = [held + cores, borrowed + Math.max(0, cores - NOMINAL)];
      }
      return { key: id, hours: held / 3600, borrowedHours: borrowed / 3600 };
    });
    t.expect(Math.min(lost, rows[0]!.borrowedHours, rows[1]!.hours)).toBeGreaterThan(0);
    await t.expect
      .poll(async () => (await usageIn(t, 'cpu')).rows.toSorted((a, b) => a.key!.localeCompare(b.key!)))
      .toMatchObject([
        { ...rows[0], lostHours: lost / 3600, jobs: 2 },
        { ...rows[1], lostHours: 0, jobs: 1 },
      ]);

    const { uid } = (await scene.workload('borrows'))!.metadata;
    for (const name of Object.keys(CORES)) await scene.cancel(name);
    const preemption = {
      victim: { uid, name: 'borrows', queue: borrower.LocalQueue.id },
      by: { name: 'reclaims', queue: lender.LocalQueue.id, grantedBy: lender.ClusterQueue.id },
      reason: 'reclamation within the cohort',
      lostHours: lost / 3600,
    };
    const { body } = await t.api.get<Preemptions>(
      `/api/v1/preemptions?resource=cpu&queue=${lender.ClusterQueue.id}`,
    );
    t.expect(body.preemptions).toMatchObject([preemption]);
    const page = async () => (await t.api.get<WorkloadAnswer>(`/api/v1/workloads/${uid}`)).body;
    await t.expect
      .poll(page)
      .toMatchObject({ workload: { deletedAt: t.expect.any(String) }, preemptions: [preemption] });
    const steps = (await page()).timeline!.map(({ kind }) => kind).filter((kind) => kind !== 'running');
    t.expect(steps.join(' ')).toBe('submitted reserved admitted evicted reserved admitted finished');
  },
});
