import type { NodePool } from '../kubernetes/nodes';
import type { Quantities } from '../kubernetes/types';
import type { QuotaOutline } from '../kueue/objects';

export const GPU = 'nvidia.com/gpu';
export const POOL_LABEL = 'example.com/pool';

const CORES_PER_GPU = 8;
const GIB_PER_CORE = 8;

export function cpuRequests(cores: number): Quantities {
  return { cpu: cores, memory: `${cores * GIB_PER_CORE}Gi` };
}

export function gpuRequests(count: number): Quantities {
  return { ...cpuRequests(count * CORES_PER_GPU), [GPU]: count };
}

/** Cores and memory follow the GPUs, so that GPUs are what runs out. */
export function gpuQuota(count: number, borrowingLimit?: number): QuotaOutline[string] {
  return { ...cpuRequests(count * CORES_PER_GPU * 1.5), [GPU]: { nominalQuota: count, borrowingLimit } };
}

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
