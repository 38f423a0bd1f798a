import { unless } from '@/lib/kube/errors';
import type { GeneratePast } from '@/lib/ledger/entries';
import { type Sandbox, type SandboxOptions, type SchedulerName, startSandbox } from '..';
import { ControlLoop } from '../support/control-loop';
import { ensureNamespace } from '../support/objects';
import { VOLCANO_POOL, volcanoScene } from '../volcano/scene';
import { Draw } from './draw';
import { NODE_POOLS } from './hardware';
import { kueueScene } from './kueue-scene';
import { multiKueueScene } from './multikueue-scene';
import { pastOf } from './past';
import type { Scene, Stream } from './scene';
import { servicesScene } from './services-scene';

const SCENES: Record<SchedulerName, Scene[]> = {
  kueue: [kueueScene, servicesScene],
  volcano: [volcanoScene],
};

const STREAM_LABEL = 'sandbox.sluice.dev/stream';
const SEED = 7;

/** A control plane that mostly idles can trade some memory, and limits that it never reaches, for processor time. */
const FRUGAL: SandboxOptions = {
  apiServerFlags: ['--enable-priority-and-fairness=false'],
  etcdFlags: ['--backend-batch-interval=10s'],
  goEnvironment: { GOGC: '200', GOMAXPROCS: '2' },
};

/** Submits the streams' jobs. */
class Arrivals {
  private readonly draw = new Draw(SEED);
  private readonly nextAt = new Map<Stream, number>();

  constructor(
    private readonly sandbox: Sandbox,
    private readonly streams: Stream[],
  ) {}

  async submitBacklog(): Promise<void> {
    // Drawn before any is sent, so that every run starts with the same jobs.
    const backlogs = this.streams.map((stream) => ({
      stream,
      jobs: Array.from({ length: stream.backlog }, () => this.draft(stream)),
    }));
    await Promise.all(
      backlogs.map(async ({ stream, jobs }) => {
        for (const job of jobs) await this.sandbox.caches.of(stream.resource).create(job);
      }),
    );
  }

  submitDue(loop: ControlLoop): Promise<void> {
    const due = this.streams.filter((stream) => {
      if (!loop.isDue(this.nextAt.get(stream) ?? this.planNext(stream))) return false;
      loop.wake(this.planNext(stream) - Date.now());
      return this.hasRoom(stream);
    });
    // A queue that someone has closed refuses its jobs, and the team tries again later.
    return loop.each(due, (stream) =>
      unless(this.sandbox.caches.of(stream.resource).create(this.draft(stream))),
    );
  }

  /** Arrivals are independent of each other. They fall on whole seconds, as pods' ends do, to share passes. */
  private planNext(stream: Stream): number {
    const gapSeconds = -Math.log(1 - this.draw.fraction()) * stream.everySeconds;
    const at = Math.round(Date.now() / 1000 + gapSeconds) * 1000;
    this.nextAt.set(stream, at);
    return at;
  }

  private labelOf(stream: Stream): string {
    return String(this.streams.indexOf(stream));
  }

  private hasRoom(stream: Stream): boolean {
    const jobs = this.sandbox.caches.of(stream.resource).all();
    return (
      jobs.filter(({ metadata }) => metadata.labels?.[STREAM_LABEL] === this.labelOf(stream)).length <
      stream.limit
    );
  }

  private draft(stream: Stream): object {
    const job = stream.job(this.draw);
    return {
      ...job,
      metadata: { ...job.metadata, labels: { ...job.metadata.labels, [STREAM_LABEL]: this.labelOf(stream) } },
    };
  }
}

/** A month of made-up work, by the teams that go on submitting. */
export const generatePast: GeneratePast = pastOf(
  Object.values(SCENES).flatMap((scenes) => scenes.flatMap(({ streams }) => streams)),
);

/** A sandbox in which a GPU cluster's teams keep submitting work. Both stand-ins, unless chosen otherwise. */
export async function startDemo(choices: SandboxOptions = {}): Promise<Sandbox> {
  const names = Object.keys(SCENES) as SchedulerName[];
  const standIns = Object.fromEntries(names.map((name) => [name, true]));
  const options: SandboxOptions = {
    ...FRUGAL,
    name: 'demo',
    nodePools: [...NODE_POOLS, VOLCANO_POOL],
    operators: true,
    ...standIns,
    ...choices,
  };
  const scenes = names.flatMap((name) => (options[name] ? SCENES[name] : []));
  // Only the stand-in can imagine workers.
  if (options.kueue === true) scenes.push(multiKueueScene);
  const streams = scenes.flatMap((scene) => scene.streams);
  const sandbox = await startSandbox(options);
  const arrivals = new Arrivals(sandbox, streams);
  const life = new ControlLoop('demo', [], (loop) => arrivals.submitDue(loop));
  const controllers = new Map(scenes.map((scene) => [scene, scene.controller?.(sandbox)]));
  const loops = [life, ...controllers.values()];
  const stop = async (): Promise<void> =>
    void (await Promise.all([...loops.map((loop) => loop?.stop()), sandbox.stop()]));

  try {
    options.progress?.('Creating queues and submitting jobs');
    const namespaces = new Set(streams.map(({ namespace }) => namespace));
    await Promise.all([...namespaces].map((name) => ensureNamespace(sandbox.kube, name)));
    await Promise.all(scenes.map((scene) => scene.setUp(sandbox)));
    await arrivals.submitBacklog();
    await Promise.all(scenes.map((scene) => scene.afterBacklog?.(sandbox)));
    await Promise.all(loops.map((loop) => loop?.start()));
  } catch (error) {
    await stop();
    throw error;
  }
  const uninstall = async (name: SchedulerName): Promise<void> => {
    await Promise.all(SCENES[name].map((scene) => controllers.get(scene)?.stop()));
    return sandbox.uninstall(name);
  };
  return { ...sandbox, uninstall, stop };
}
