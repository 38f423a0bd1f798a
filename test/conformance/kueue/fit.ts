import type { Fit } from '@/lib/model/forecast/fit';
import { job, type JobOutline } from '@/sandbox/kueue/objects';
import { findCondition } from '@/sandbox/support/conditions';
import { defineCase } from '../harness';
import { Scene } from './scene';

export const fitForetells = defineCase({
  id: 'fit',
  title: 'the flavor, borrowing and victims that fit names are what happens on submitting',
  releases: ['v0.19.2'],
  async run(t) {
    const scene = new Scene(t);
    const { kueue } = scene;
    const [cohort, first, second, high] = [
      t.name('cohort'),
      t.name('first'),
      t.name('second'),
      t.name('high'),
    ];
    for (const flavor of ['first', 'second']) await scene.addFlavor(flavor);
    await t.create(kueue.priorityClasses, kueue.priorityClass(high, 100));
    const addTeam = async (short: string, quota: Record<string, { cpu: number }>) => {
      const name = t.name(short);
      const preemption = { reclaimWithinCohort: 'Any', withinClusterQueue: 'LowerPriority' } as const;
      await t.create(kueue.clusterQueues, kueue.clusterQueue(name, { quota, cohort, preemption }));
      const resource = kueue.clusterQueues;
      return scene.addLocalQueue(short, { id: `clusterqueue:${name}`, kind: 'ClusterQueue', resource, name });
    };
    const borrower = await addTeam('borrower', { [first]: { cpu: 2 }, [second]: { cpu: 4 } });
    const lender = await addTeam('lender', { [first]: { cpu: 2 } });

    const holders = async () =>
      (await scene.workloads()).flatMap(({ metadata, status }) =>
        status?.admission ? metadata.ownerReferences![0]!.name : [],
      );

    async function submit(name: string, queue: typeof lender, cpu: number, outline: JobOutline = {}) {
      const before = await holders();
      await t.expect
        .poll(async () =>
          (await t.api.workloads({ namespace: t.namespace, state: 'admitted' })).workloads
            .flatMap(({ owner }) => owner?.name ?? [])
            .sort(),
        )
        .toEqual(before.toSorted());
      await scene.expectShown(queue, { state: 'open' });
      const manifest = job(t.namespace, name, { queue: queue.name, requests: { cpu }, ...outline });
      const [answer] = (await t.api.post<Fit>('/api/v1/fit', { manifest })).body.jobs;
      t.expect(answer).toMatchObject({ accepted: true, dryRun: 'passed' });
      const { verdict, flavors, borrows, preempts } = answer!.queues[0]!;

      await scene[verdict === 'now' ? 'run' : 'enqueue'](name, queue, { cpu, ...outline });
      await t.afterMarker();
      const { status } = (await scene.workload(name))!;
      const flavor = status?.admission?.podSetAssignments[0]?.flavors?.cpu;
      const after = await holders();
      const { status: usage } = await t.kube.get<{
        status: { flavorsUsage: { name: string; resources: { borrowed?: string }[] }[] };
      }>(kueue.clusterQueues, { name: t.name(queue.name) });
      const happened = {
        admitted: findCondition(status?.conditions, 'Admitted')?.status === 'True',
        flavor,
        borrows:
          Number(usage.flavorsUsage.find((one) => one.name === flavor)?.resources[0]?.borrowed ?? 0) > 0,
        victims: before.filter((one) => !after.includes(one)),
      };
      t.checkpoint(name, happened);
      t.expect({
        admitted: verdict === 'now',
        flavor: flavors?.[0]?.flavor,
        borrows: borrows ?? false,
        victims: preempts?.workloads.map((one) => one.name) ?? [],
      }).toEqual(happened);
      return verdict;
    }

    const verdicts = [
      await submit('own', borrower, 1),
      await submit('spills', borrower, 4),
      await submit('borrows', borrower, 3),
      await submit('reclaims', lender, 2),
      await submit('waits', lender, 2),
      await submit('urgent', lender, 2, { priorityClass: high }),
      await submit('huge', lender, 5),
    ];
    t.expect(verdicts).toEqual(['now', 'now', 'now', 'now', 'later', 'now', 'never']);
  },
});
