import { loneChanges } from './changes';
import { memoryOf } from './figures';
import { ReplayedLoad } from './replayed-load';
import type { Report } from './report';
import { Run, scoped } from './run';
import { untilInStep, untilSettled } from './server';
import type { Shape } from './shapes';
import { TARGETS } from './targets';
import { Viewer } from './viewer';

/** Ten times the full load, beside the full load replayed in the same way. */
export async function measureHuge(
  shape: Shape,
  workloads: number,
  report: Report,
  nodeFlags: string[],
): Promise<void> {
  const measure = async (size: number, baseline?: number): Promise<number> => {
    const load = await ReplayedLoad.start(shape, size);
    const run = new Run(load, report, nodeFlags);
    const measuring = run.withServer({ kubeconfig: load.kubeconfig }, async (sluice, spawnedAt) => {
      run.add('Start to ready', (performance.now() - spawnedAt) / 1000, { unit: 's' });
      await untilInStep(sluice, load);
      const { sluice: delay } = await scoped(async (signal) => {
        const viewer = await Viewer.open(sluice.url, { keeps: true, signal });
        await untilSettled(sluice);
        return loneChanges({ load, viewer, heardAt: load.sentAt });
      });
      run.add('Peak memory', memoryOf(sluice.pid, 'VmHWM'), baseline ? TARGETS.hugeMemory : { unit: 'MB' });
      if (baseline)
        run.add('Lone change, median, to a tenth of this load', delay / baseline, TARGETS.hugeLoneChange, {
          '# ms': delay,
          'a tenth # ms': baseline,
        });
      return delay;
    });
    return measuring.finally(() => load.stop());
  };
  await measure(workloads * 10, await measure(workloads));
}
