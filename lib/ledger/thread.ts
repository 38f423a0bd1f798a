import { Worker } from 'node:worker_threads';
import { type Remote, wrap } from 'comlink';
import { endpointOf } from './endpoint';
import type { LedgerService, ServiceOptions } from './service';

export type Service = Remote<LedgerService>;

interface Running {
  worker: Worker;
  service: Service;
  /** Rejects each call that is under way. */
  failures: Set<(error: Error) => void>;
}

// Its garbage is short-lived, and V8's default would keep 32 MB for it.
const YOUNG_GENERATION_MB = 6;

/** The database's thread. It is started by the first call, and again after it has crashed. */
export class LedgerThread {
  private running: Running | undefined;

  constructor(
    private readonly script: string,
    private readonly options: ServiceOptions,
  ) {}

  call<Result>(use: (service: Service) => Promise<Result>): Promise<Result> {
    const { service, failures } = (this.running ??= this.start());
    return new Promise((resolve, reject) => {
      failures.add(reject);
      void use(service)
        .then(resolve, reject)
        .finally(() => failures.delete(reject));
    });
  }

  async stop(): Promise<void> {
    const { worker } = this.running ?? {};
    if (worker) await this.call((service) => service.close()).catch(() => {});
    await worker?.terminate();
  }

  private start(): Running {
    const worker = new Worker(this.script, {
      workerData: this.options,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    }).setMaxListeners(0);
    const running: Running = { worker, service: wrap(endpointOf(worker)), failures: new Set() };
    const fail = (error: Error): void => {
      if (this.running === running) this.running = undefined;
      for (const reject of running.failures) reject(error);
    };
    worker.on('error', fail).on('exit', () => fail(new Error('its thread has ended')));
    return running;
  }
}
