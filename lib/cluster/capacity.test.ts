import { expect, it, vi } from 'vitest';
import { NodeIndex } from '@/lib/schedulers/shared/nodes';
import { nodePools } from './capacity';

const GPU = 'nvidia.com/gpu';

function node(
  name: string,
  labels: object,
  gpus: number,
  { ready = 'True', unschedulable = false, beat = 0 } = {},
) {
  const conditions = [{ type: 'Ready', status: ready, lastHeartbeatTime: new Date(beat).toISOString() }];
  const status = { allocatable: { cpu: '64', [GPU]: `${gpus}` }, conditions };
  return {
    metadata: { name, labels: { ...labels, 'kubernetes.io/hostname': name } },
    spec: { unschedulable },
    status,
  } as never;
}

it('sets quota beside the nodes, and names what lies beyond or outside it', () => {
  const index = new NodeIndex(() => {});
  index.put('a', node('a', { pool: 'h100' }, 4));
  index.put('b', node('b', { pool: 'h100' }, 8, { unschedulable: true }));
  index.put('c', node('c', { pool: 'h100' }, 8, { ready: 'Unknown' }));
  index.put('d', node('d', { pool: 'l4' }, 1));
  index.put('e', node('e', { 'node-role.kubernetes.io/control-plane': '' }, 0));
  const promise = (flavor: string, nodeLabels: object, quota: object) =>
    ({ flavor, nodeLabels, quota, queues: ['q'] }) as never;
  const [h100, spot, uncovered] = nodePools(
    [
      promise('h100', { pool: 'h100' }, { [GPU]: 24, 'example.com/licence': 5 }),
      promise('spot', { 'karpenter.sh/nodepool': 'spot' }, { cpu: 10 }),
    ],
    index,
  );
  expect(h100).toMatchObject({
    nodes: 3,
    cordoned: 1,
    notReady: 1,
    largestPod: { [GPU]: 4, cpu: 64 },
    warnings: [
      {
        message: expect.stringMatching(
          /promises 24 nvidia.com\/gpu, and 3 nodes can allocate 20\. Unless an autoscaler/,
        ),
      },
    ],
  });
  expect(h100!.resources).toContainEqual({ resource: GPU, promised: 24, allocatable: 20, unavailable: 16 });
  expect(spot!.warnings[0]!.message).toMatch(/no node has its labels\. Karpenter may add nodes/);
  expect(uncovered).toMatchObject({ uncovered: true, sample: ['d'], warnings: [{ code: 'nodesUncovered' }] });
});

it('takes no notice of a heartbeat, and tells a cordon from a change of size', () => {
  const changed = vi.fn();
  const index = new NodeIndex(changed);
  index.put('a', node('a', {}, 8));
  index.put('a', node('a', {}, 8, { beat: 10_000 }));
  index.put('a', node('a', {}, 8, { unschedulable: true }));
  index.put('a', undefined);
  expect(changed.mock.calls).toEqual([[true], [false], [true]]);
});
