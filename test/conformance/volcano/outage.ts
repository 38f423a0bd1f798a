import { startSluice } from '@/test/support/sluice';
import { defineCase } from '../harness';
import { Scene, V1_16, V1_3, V1_7 } from './scene';

export const controllerDown = defineCase({
  id: 'controller-down',
  title: "a returning controller fires a forgotten Command, but finds none of Sluice's",
  releases: [V1_3, V1_7, V1_16],
  needs: ['controller'],
  alone: true,
  async run(t) {
    const scene = new Scene(t);
    const backend = t.sandbox.backend('volcano');
    const show = async (queue: string) => ({
      state: await scene.stateOf(queue),
      commands: (await scene.commandsFor(queue)).length,
    });
    const showAll = async () => ({
      waited: await show('waited'),
      left: await show('left'),
      forgotten: await show('forgotten'),
    });
    for (const queue of ['waited', 'left', 'forgotten']) {
      await scene.addQueue(queue);
      await scene.expectShown(queue, { state: 'open' });
    }

    // A server of its own, as so short a timeout would fail the other cases on a busy machine.
    const impatient = await startSluice({
      kubeconfig: t.sandbox.kubeconfig,
      args: ['--command-timeout', '2'],
    });
    const close = (queue: string, waitSeconds: number) =>
      impatient.api.act(scene.idOf(queue), { action: 'close', waitSeconds });
    await backend.stopController();
    try {
      await scene.commandQueue('forgotten', 'CloseQueue');
      const [waited, left] = await Promise.all([close('waited', 120), close('left', 0)]);
      t.expect([waited.status, left.status]).toEqual([504, 202]);
      await t.until(
        'Sluice to withdraw the Command that nobody waits for',
        async () => (await show('left')).commands === 0,
      );
      t.checkpoint('controller down', await showAll());
    } finally {
      await Promise.all([impatient.stop(), backend.startController()]);
    }

    await scene.expectShown('forgotten', { state: 'closed' });
    await t.afterMarker();
    t.checkpoint('controller back', await showAll());
    await scene.expectShown('waited', { state: 'open' });
    await scene.expectShown('left', { state: 'open' });
    await scene.act('left', 'close');
  },
});
