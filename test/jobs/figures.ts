import { it } from 'vitest';
import { POD_GROUPS, QUEUES } from '@/sandbox/volcano/kinds';
import { volcanoQueue } from '@/sandbox/volcano/objects';
import { command, namespaceNamed, plane } from './scene';

export function figureCases() {
  it('prints what is reserved and guaranteed, bytes as written, and holders that add up', async ({
    expect,
  }) => {
    const { kube } = plane;
    const here = await namespaceNamed('etl');
    const capability = { 'memory.deviceclass/gpu.test': '160Gi', 'volcano.sh/vgpu-memory': '4096' };
    await kube.create(
      QUEUES,
      volcanoQueue('figures', { capability, guarantee: { resource: { memory: '8G' } } }),
    );
    const status = { state: 'Open', allocated: { cpu: '7' } };
    await kube.patch(QUEUES, { name: 'figures', subresource: 'status' }, { status });
    const minResources = { cpu: '3', 'volcano.sh/vgpu-memory': '2048' };
    const group = await here.create(
      POD_GROUPS,
      'PodGroup',
      { name: 'grown' },
      { queue: 'figures', minMember: 1, minResources },
    );
    await kube.patch(POD_GROUPS, group.metadata, { status: { phase: 'Running', running: 4 } });

    await expect
      .poll(async () =>
        (await command('get vq/figures')).stdout
          .split('\n')
          .map((line) => line.trim().split(/ {3,}/).join('|')),
      )
      .toEqual(
        expect.arrayContaining([
          'FLAVOR|RESOURCE|USED|NOMINAL|LIMIT|BORROWED|WAITING|RESERVED|GUARANTEE',
          '-|memory|0 B|-|unlimited|-|0 B|0 B|8 GB',
          '-|memory.deviceclass/gpu.test|0 B|-|160 GiB|-|0 B|0 B|-',
          '-|volcano.sh/vgpu-memory|0|-|4,096|-|0|2,048|-',
          'cpu|etl 3, not attributed 4',
        ]),
      );
  });
}
