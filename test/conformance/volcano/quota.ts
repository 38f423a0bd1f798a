import { parseQuantity } from '@/lib/model/common/quantity';
import type { QuotaTrees } from '@/lib/model/queues/quota-tree';
import { defineCase } from '../harness';
import { roomFor, Scene, V1_16 } from './scene';

export const quotaTree = defineCase({
  id: 'quota-tree',
  title: "a parent's use includes its children's, and is counted once",
  releases: [V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('lab', {
      ...roomFor(4),
      deserved: { cpu: '30m' },
      guarantee: { resource: { cpu: '5m' } },
    });
    await scene.addQueue('eager', { ...roomFor(2), parent: 'lab', deserved: { cpu: '10m' } });
    await scene.addQueue('quiet', {
      ...roomFor(2),
      parent: 'lab',
      deserved: { cpu: '20m' },
      guarantee: { resource: { cpu: '5m' } },
    });
    await scene.run('pair', 'eager', { replicas: 2 });
    await scene.run('single', 'quiet');
    await scene.enqueue('late', 'eager');
    await t.afterMarker();
    const allocated = async (queue: string) =>
      parseQuantity((await scene.queue(queue)).status?.allocated?.cpu);
    t.checkpoint('allocated cores', {
      lab: await allocated('lab'),
      eager: await allocated('eager'),
      quiet: await allocated('quiet'),
    });

    const heldBy = [{ namespace: t.namespace, amount: 0.03 }];
    await scene.expectShown('lab', { quota: [{ resource: 'cpu', heldBy }, { resource: 'memory' }] });
    await t.expect
      .poll(
        async () =>
          (await t.api.get<QuotaTrees>(`/api/v1/quota?resource=cpu&q=${t.name('lab')}`)).body.pools[0]?.rows,
      )
      .toMatchObject([
        { depth: 0, name: 'root' },
        {
          depth: 1,
          id: scene.idOf('lab'),
          quota: { used: 0.03, reserved: 0, borrowed: 0, limit: 0.04, waiting: 0.01 },
        },
        {
          depth: 2,
          id: scene.idOf('eager'),
          quota: { used: 0.02, nominal: 0.01, borrowed: 0.01, waiting: 0.01 },
        },
        {
          depth: 2,
          id: scene.idOf('quiet'),
          quota: { used: 0.01, borrowed: 0, lendable: 0.01, waiting: 0 },
        },
      ]);
  },
});
