import type { NodePool } from '../kubernetes/nodes';

export const GPU = 'nvidia.com/gpu';
export const POOL_LABEL = 'example.com/pool';

function pool(name: string, count: number, cpu: number, memory: string, gpus: number): NodePool {
  return {
    name,
    count,
    labels: { [POOL_LABEL]: name },
    allocatable: { cpu, memory, ...(gpus > 0 && { [GPU]: gpus }) },
  };
}

export const NODE_POOLS = [
  pool('h100', 16, 192, '2Ti', 8),
  pool('a100', 20, 128, '1Ti', 8),
  pool('l4', 12, 96, '384Gi', 4),
  pool('cpu', 12, 128, '512Gi', 0),
];
