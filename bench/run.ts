import { setMaxListeners } from 'node:events';
import path from 'node:path';
import { type Sluice, type SluiceOptions, startSluice } from '@/test/support/sluice';
import type { Load } from './load';
import type { Details, Report } from './report';
import { untilReady } from './server';
import type { Target } from './targets';

/** What the parts of the benchmark share on one load. */
export class Run {
  constructor(
    readonly load: Load,
    private readonly report: Report,
    private readonly nodeFlags: string[],
  ) {}

  add(measure: string, figure: number, target: Target, from?: Details): void {
    this.report.add(this.load.label, measure, figure, target, from);
  }

  /** `signal` aborts when the part ends, however it ends. */
  part<T>(name: string, work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    return this.report.attempt(this.load.label, name, () => scoped(work));
  }

  /** Gives `work` a new server with an empty ledger, and the time at which it was spawned. */
  async withServer<T>(
    options: Partial<SluiceOptions>,
    work: (sluice: Sluice, spawnedAt: number) => Promise<T>,
  ): Promise<T> {
    const { kubeconfig, workspace } = this.load.plane;
    const SLUICE_DATABASE = path.join(workspace.dir, `${crypto.randomUUID()}.db`);
    const spawnedAt = performance.now();
    const sluice = await startSluice({
      kubeconfig,
      pages: true,
      nodeFlags: this.nodeFlags,
      ...options,
      env: { SLUICE_DATABASE, ...options.env },
      ready: false,
    });
    try {
      if (options.ready !== false) await untilReady(sluice);
      return await work(sluice, spawnedAt);
    } finally {
      await sluice.stop();
    }
  }
}

/** Gives `work` a signal that aborts when it ends. */
export function scoped<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const ending = new AbortController();
  setMaxListeners(0, ending.signal);
  return work(ending.signal).finally(() => ending.abort());
}
