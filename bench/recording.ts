import { waitFor } from '@/sandbox/support/wait';
import { locate } from '@/test/ledger/engines';
import { type Sluice, startSluice } from '@/test/support/sluice';
import { writeFor } from './changes';
import { cpuOf, memoryOf } from './figures';
import type { Load } from './load';
import type { Report } from './report';
import { hasWrittenAll, untilSettled } from './server';
import { TARGETS } from './targets';
import { Viewer } from './viewer';

const WARM_UP_SECONDS = 20;
const SECONDS = 60;
const PER_SECOND = 20;

/** Servers with and without a ledger follow the same changes at the same time, each with one viewer. */
export async function measureRecording(load: Load, databases: string[], report: Report): Promise<void> {
  const servers: Sluice[] = [];
  try {
    for (const SLUICE_DATABASE of ['none', ...databases]) {
      const options = { kubeconfig: load.plane.kubeconfig, pages: true, args: ['--read-only'] };
      const sluice = await startSluice({ ...options, env: { SLUICE_DATABASE } });
      servers.push(sluice);
      await untilSettled(sluice);
    }
    const viewers = await Promise.all(servers.map(({ url }) => Viewer.open(url)));
    await writeFor(load, WARM_UP_SECONDS, PER_SECOND);
    const before = servers.map(({ pid }) => cpuOf(pid));
    const { length } = await writeFor(load, SECONDS, PER_SECOND);
    const [bare, ...recording] = servers.map(({ pid }, index) => ({
      cpu: (cpuOf(pid) - (before[index] ?? NaN)) / length,
      memory: memoryOf(pid, 'VmHWM'),
    }));
    for (const server of servers) await waitFor('the ledger to be written', () => hasWrittenAll(server));
    for (const viewer of viewers) viewer.close();
    for (const [index, { cpu, memory }] of recording.entries()) {
      const label = `${load.label}, ${locate(databases[index] ?? '').engine}`;
      const without = bare ?? { cpu: NaN, memory: NaN };
      report.add(label, 'CPU per change, to no ledger', cpu / without.cpu, TARGETS.recordingCpu, {
        '# ms': cpu,
        'without # ms': without.cpu,
      });
      report.add(label, 'Peak memory, beyond no ledger', memory - without.memory, TARGETS.recordingMemory, {
        '# MB': memory,
      });
    }
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
}
