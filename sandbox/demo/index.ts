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
const TICK_MS = 1_000;
const SEED = 7;

/** Submits the streams' jobs. */
class Arrivals {
  private readonly draw = new Draw(SEED);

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

  tick(loop: ControlLoop): Promise<void> {
    const due = this.streams.filter(
      (stream) => this.draw.fraction() < TICK_MS / 1000 / stream.everySeconds && this.hasRoom(stream),
    );
    // A queue that someone has closed refuses its jobs, and the team tries again later.
    return loop.each(due, (stream) =>
      unless(this.sandbox.caches.of(stream.resource).create(this.draft(stream))),
    );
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
    name: 'demo',
    nodePools: [...NODE_POOLS, VOLCANO_POOL],
    operators: true,
    ...standIns,
    ...choices,
  };
  let scenes = names.flatMap((name) => (options[name] ? SCENES[name] : []));
  // Only the stand-in can imagine workers.
  if (options.kueue === true) scenes.push(multiKueueScene);
  const streams = scenes.flatMap((scene) => scene.streams);
  const sandbox = await startSandbox(options);
  const arrivals = new Arrivals(sandbox, streams);
  const life = new ControlLoop('demo', [], async (loop) => {
    loop.wake(TICK_MS);
    await arrivals.tick(loop);
    await loop.each(scenes, (scene) => scene.tend?.(sandbox));
  });
  const stop = async (): Promise<void> => void (await Promise.all([life.stop(), sandbox.stop()]));

  try {
    options.progress?.('Creating queues and submitting jobs');
    const namespaces = new Set(streams.map(({ namespace }) => namespace));
    await Promise.all([...namespaces].map((name) => ensureNamespace(sandbox.kube, name)));
    await Promise.all(scenes.map((scene) => scene.setUp(sandbox)));
    await arrivals.submitBacklog();
    await Promise.all(scenes.map((scene) => scene.afterBacklog?.(sandbox)));
    await life.start();
  } catch (error) {
    await stop();
    throw error;
  }
  const uninstall = (name: SchedulerName): Promise<void> => {
    scenes = scenes.filter((scene) => !SCENES[name].includes(scene));
    return sandbox.uninstall(name);
  };
  return { ...sandbox, uninstall, stop };
}
