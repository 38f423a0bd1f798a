import { discover } from '@/lib/kube/discovery';
import type { Backend, BackendContext } from '../../backend';
import { KINDS } from '../../owners/kinds';
import { ControlLoop } from '../../support/control-loop';
import { installCrds } from '../../support/crds';
import { serveWebhooks, type WebhookServer } from '../../support/webhooks';
import { kueueCrds } from '../crds';
import { Dispatch } from '../multikueue/dispatch';
import { MultiKueueApi } from '../multikueue/objects';
import { KueueApi } from '../objects';
import { GROUP } from '../types';
import { reconcileJobs } from './integrations';
import { reconcileQueues } from './queues';
import { schedule } from './scheduler';
import { kueueWebhooks } from './webhooks';
import { reconcileWorkloads } from './workloads';
import { World } from './world';

export type Stage = (world: World, loop: ControlLoop) => Promise<void>;

/** Plays Kueue for batch Jobs, JobSets, Pods, pod groups and Deployments. */
export class KueueStandIn implements Backend {
  readonly domain = GROUP;
  /** One pass, in order. Kueue runs these as separate controllers. */
  readonly stages: Record<string, Stage> = {
    reconcileJobs,
    reconcileWorkloads,
    schedule,
    reconcileQueues,
  };
  private readonly api: KueueApi;
  private loop: ControlLoop | undefined;
  private webhooks: WebhookServer | undefined;

  constructor(
    private readonly context: BackendContext,
    readonly release: string,
  ) {
    this.api = KueueApi.of(release);
  }

  async install(): Promise<void> {
    const { kube, caches } = this.context;
    await installCrds(kube, [...kueueCrds(this.api), ...new MultiKueueApi(this.api).crds()]);
    const { resource } = KINDS.JobSet;
    const jobSets = await discover(kube, { ...resource, versions: [resource.version] });
    const world = new World(kube, this.api, caches, !!jobSets);
    this.webhooks = await serveWebhooks(this.context, 'kueue', kueueWebhooks(world));
    const dispatch = new Dispatch(world, this.context);
    this.loop = new ControlLoop('kueue', [...world.watched, ...dispatch.watched], async (loop) => {
      for (const stage of Object.values(this.stages)) {
        const run = (): Promise<void> => stage(world, loop);
        await (stage === reconcileJobs ? run() : loop.ifChanged(stage, world.revisions, run));
      }
      await dispatch.pass(loop);
    });
  }

  async startController(): Promise<void> {
    this.webhooks?.setReachable(true);
    await this.loop?.start();
  }

  async stopController(): Promise<void> {
    await this.loop?.stop();
    this.webhooks?.setReachable(false);
  }

  async stop(): Promise<void> {
    await this.loop?.stop();
    await this.webhooks?.stop();
  }
}
