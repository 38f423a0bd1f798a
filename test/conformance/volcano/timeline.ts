import { Workloads } from '@/test/support/workloads';
import { defineCase } from '../harness';
import { Scene, V1_16, V1_7 } from './scene';

export const timeline = defineCase({
  id: 'timeline',
  title: "a job's conditions list its phases through a resume, and nothing says why it failed",
  releases: [V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    const work = new Workloads(t);
    const written = async (name: string) => {
      const { conditions = [], state = {} } = (await scene.job(name)).status ?? {};
      const phases = conditions.map(({ status }) => status);
      return {
        phases: phases.filter((phase, index) => phase !== phases[index - 1]).join(' '),
        'gives a cause': 'reason' in state || 'message' in state,
      };
    };
    const steps = async (name: string) => (await work.inFull(name)).timeline ?? [];
    const abort = async (name: string) => {
      await scene.commandJob(name, 'AbortJob');
      await scene.untilPhase(name, 'Aborted');
      await t.until('its pods to end', async () => (await scene.pods(name)).length === 0);
      await t.afterMarker();
    };
    await scene.addQueue('team');
    await Promise.all([scene.run('paused', 'team', { maxRetry: 2 }), scene.run('greedy', 'team')]);

    await abort('paused');
    await scene.commandJob('paused', 'ResumeJob');
    await scene.untilRunning('paused');
    await t.afterMarker();
    t.checkpoint('resumed', await written('paused'));
    t.expect((await steps('paused')).slice(-3)).toMatchObject([
      { kind: 'suspended' },
      { kind: 'requeued', reason: 'Resumed' },
      { kind: 'running' },
    ]);

    await abort('paused');
    await scene.commandJob('paused', 'ResumeJob');
    await scene.endPods('greedy', {
      phase: 'Failed',
      reason: 'Evicted',
      message: 'The node was low on memory',
    });
    await Promise.all(['paused', 'greedy'].map((name) => scene.untilPhase(name, 'Failed')));
    await t.afterMarker();
    t.checkpoint('failed', { paused: await written('paused'), greedy: await written('greedy') });
    t.expect((await steps('paused')).at(-1)).toMatchObject({
      reason: 'Failed',
      message: t.expect.stringContaining('maxRetry of 2'),
    });
    t.expect((await steps('greedy')).at(-1)?.message).toMatch(
      /^1 of 1 pod failed.* Pod greedy-\S+: Evicted, The node was low on memory\.$/,
    );
  },
});
