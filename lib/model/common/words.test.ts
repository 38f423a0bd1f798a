import { expect, it } from 'vitest';
import { parseQuantity } from './quantity';
import { compareNames, formatFigure } from './words';

it.each([
  ['memory', '0', '0 B'],
  ['memory', '1536Gi', '1.5 TiB'],
  ['memory', '1025Gi', '1,025 GiB'],
  ['memory', '4G', '4 GB'],
  ['memory', '1234M', '1,234 MB'],
  ['memory', '11137Mi', '10.9 GiB'],
  ['ephemeral-storage', '2T', '2 TB'],
  ['hugepages-2Mi', '4Mi', '4 MiB'],
  ['gpu.memory', '640Gi', '640 GiB'],
  ['memory.deviceclass/gpu.example.com', '96Gi', '96 GiB'],
  ['example.com/gpu-memory', '20Gi', '20 GiB'],
  ['example.com/hbm', '64Mi', '64 MiB'],
  ['kubernetes.io/batch-memory', '14327175770', '13.3 GiB'],
  // Counts of megabytes, gigabytes or percent.
  ['volcano.sh/vgpu-memory', '1024', '1,024'],
  ['volcano.sh/vgpu-memory', '83886080', '80Mi'],
  ['nvidia.com/gpumem', '1310720', '1,310,720'],
  ['nvidia.com/gpu.memory', '8', '8'],
  ['example.com/gpu-memory', '1048576', '1,048,576'],
  ['koordinator.sh/gpu-memory-ratio', '100', '100'],
  ['example.com/storage-cards', '4', '4'],
  // No unit is known, so none is claimed.
  ['example.com/scratch', '2Ti', '2Ti'],
  ['bandwidth.deviceclass/nic.example.com', '10G', '10G'],
  ['cpu', '2048', '2,048'],
  ['cpu', '125m', '0.125'],
])('shows %s: %s as %s', (resource, written, shown) => {
  expect(formatFigure(resource, parseQuantity(written)!)).toBe(shown);
});

it('sorts the numbers in names by their value', () => {
  expect(['queue-10', 'queue-2', 'queue-1', 'a'].sort(compareNames)).toEqual([
    'a',
    'queue-1',
    'queue-2',
    'queue-10',
  ]);
});
