import type { Fit } from '@/lib/model/forecast/fit';
import { defineCase } from '../harness';
import { roomFor, Scene, V1_16 } from './scene';

export const fitForetells = defineCase({
  id: 'fit',
  title: 'a job starts, waits or is refused as fit said',
  releases: [V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team', roomFor(3));
    await scene.expectShown('team', { state: 'open' });
    const ask = async (name: string, replicas: number) => {
      const manifest = scene.jobObject(name, 'team', { replicas });
      return (await t.api.post<Fit>('/api/v1/fit', { manifest })).body.jobs[0];
    };
    // The webhook's cache can lag behind the queue's state.
    await t.expect.poll(() => ask('runs', 2)).toMatchObject({ verdict: 'now', dryRun: 'passed' });
    await scene.run('runs', 'team', { replicas: 2 });
    await scene.expectShown('team', { counts: { admitted: 1 } });
    t.expect(await ask('waits', 2)).toMatchObject({ verdict: 'later' });
    t.expect(await ask('huge', 4)).toMatchObject({ verdict: 'never' });
    await scene.submit('waits', 'team', { replicas: 2 });
    await scene.submit('huge', 'team', { replicas: 4 });
    await t.afterMarker();
    t.checkpoint('submitted', await scene.show('team'));

    await scene.remove('runs');
    await scene.untilRunning('waits');
    t.checkpoint('the first has ended', await scene.show('team'));

    await scene.act('team', 'close');
    await t.expect.poll(() => ask('late', 1)).toMatchObject({ verdict: 'refused', dryRun: 'refused' });
    t.checkpoint('closed', { newJob: await scene.trySubmit('team') });
  },
});
