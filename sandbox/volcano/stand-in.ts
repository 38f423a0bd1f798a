import { unless } from '@/lib/kube/errors';
import type { Backend, BackendContext } from '../backend';
import { STAND_IN_WRITE } from '../support/cache';
import type { ControlLoop } from '../support/control-loop';
import { installCrds } from '../support/crds';
import { waitFor } from '../support/wait';
import type { WebhookServer } from '../support/webhooks';
import { configurationWith, configure } from './configuration';
import { volcanoCrds } from './crds';
import { groupController } from './group-controller';
import { jobController } from './job-controller';
import { DOMAIN, QUEUES } from './kinds';
import { volcanoQueue } from './objects';
import { queueController } from './queue-controller';
import { hasReconciledDefault } from './readiness';
import { BEHAVIOURS, type VolcanoRelease } from './releases';
import { scheduler } from './scheduler';
import { serveVolcanoWebhooks } from './webhooks';

export function volcanoStandIn(context: BackendContext, release: VolcanoRelease): Backend {
  const { kube } = context;
  const behaviour = BEHAVIOURS[release];
  let webhooks: WebhookServer[] = [];
  let scheduling: ControlLoop | undefined;
  let controllers: ControlLoop[] = [];

  async function stopController(): Promise<void> {
    await Promise.all(controllers.splice(0).map((loop) => loop.stop()));
  }

  return {
    release,
    domain: DOMAIN,
    async install() {
      await installCrds(kube, volcanoCrds(release));
      webhooks = await serveVolcanoWebhooks(context, behaviour);
      for (const name of behaviour.hierarchy ? ['root', 'default'] : ['default']) {
        await unless(kube.create(QUEUES, volcanoQueue(name), STAND_IN_WRITE), 'conflict');
      }
      await configure(kube, configurationWith({ name: 'proportion' }));
      scheduling = scheduler(context, behaviour);
      await scheduling.start();
    },
    async startController() {
      if (controllers.length > 0) return;
      // New ones each time, as a restarted controller has forgotten its retries.
      controllers = [
        queueController(context, behaviour),
        jobController(context, behaviour),
        groupController(context, behaviour),
      ];
      await Promise.all(controllers.map((loop) => loop.start()));
      await waitFor("Volcano's default queue", () => hasReconciledDefault(kube));
    },
    stopController,
    async stop() {
      await Promise.all([stopController(), scheduling?.stop(), ...webhooks.map((server) => server.stop())]);
    },
  };
}
