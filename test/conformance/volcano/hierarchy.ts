import { QUEUES } from '@/sandbox/volcano/kinds';
import { defineCase } from '../harness';
import { Scene, V1_16, V1_3, V1_7 } from './scene';

const TREE = ['parent', 'busy', 'idle', 'shut'];

async function showTree(scene: Scene) {
  const tree: Record<string, object> = {};
  for (const name of TREE) {
    const { metadata, status } = await scene.queue(name);
    tree[name] = {
      state: status?.state,
      closedByParent: metadata.annotations?.['volcano.sh/closed-by-parent'],
    };
  }
  return tree;
}

export const parentAndChildren = defineCase({
  id: 'parent-and-children',
  title: 'a parent takes its children along, but does not reopen one that was closed before',
  releases: [V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('parent');
    await Promise.all(TREE.slice(1).map((child) => scene.addQueue(child, { parent: 'parent' })));
    await scene.run('running', 'busy');
    await scene.act('shut', 'close');
    await t.afterMarker();
    const parent = await scene.queue('parent');
    t.checkpoint('the parent', {
      parent: parent.spec?.parent,
      allocated: parent.status?.allocated,
      newJob: await scene.trySubmit('parent'),
      // The children follow in no fixed order.
      delete: JSON.stringify(await t.refusal(t.kube.delete(QUEUES, parent.metadata))).includes(
        'can not be deleted because it has 3 child queues',
      ),
    });
    await scene.expectShown('busy', { parent: scene.idOf('parent'), counts: { admitted: 1 } });
    await scene.expectShown('parent', { counts: { admitted: 0 }, actions: { delete: { allowed: false } } });

    await scene.act('parent', 'close');
    await scene.expectShown('busy', { state: 'closing' });
    await scene.expectShown('idle', { state: 'closed', actions: { open: { allowed: false } } });
    await t.afterMarker();
    t.checkpoint('parent closed', await showTree(scene));

    t.expect((await scene.ask('idle', 'open')).status).toBe(422);
    await scene.commandQueue('idle', 'OpenQueue');
    t.checkpoint(
      'opening a child',
      await scene.untilEvent(scene.nameOf('idle'), 'Open the parent queue first'),
    );

    await scene.act('parent', 'open');
    await scene.expectShown('busy', { state: 'open' });
    await scene.expectShown('idle', { state: 'open' });
    await t.afterMarker();
    t.checkpoint('parent opened', await showTree(scene));
    await scene.expectShown('shut', { state: 'closed' });
  },
});

export const defaultQueue = defineCase({
  id: 'default-queue',
  title: '`default` can be closed but not deleted',
  releases: [V1_3, V1_7, V1_16],
  needs: ['shared-objects'],
  async run(t) {
    const scene = new Scene(t);
    await scene.expectShown('default', { state: 'open', actions: { delete: { allowed: false } } });
    t.expect((await scene.ask('default', 'delete')).status).toBe(422);
    t.checkpoint('delete', await t.refusal(t.kube.delete(QUEUES, { name: 'default' })));

    await scene.act('default', 'close');
    t.checkpoint('closed', await scene.show('default'));
    await scene.act('default', 'open');
    t.checkpoint('opened', await scene.show('default'));
  },
});

export const rootQueue = defineCase({
  id: 'root-queue',
  title: '`root` cannot be closed, deleted or submitted to',
  releases: [V1_16],
  needs: ['shared-objects'],
  async run(t) {
    const scene = new Scene(t);
    await scene.expectShown('root', { actions: { close: { allowed: false }, delete: { allowed: false } } });
    t.expect((await scene.ask('root', 'close')).status).toBe(422);
    t.expect((await scene.ask('root', 'delete')).status).toBe(422);

    await scene.commandQueue('root', 'CloseQueue');
    await t.afterMarker();
    t.checkpoint('root', {
      state: await scene.stateOf('root'),
      commandsLeft: (await scene.commandsFor('root')).length,
      delete: await t.refusal(t.kube.delete(QUEUES, { name: 'root' })),
      newJob: await scene.trySubmit('root'),
    });
    await scene.expectShown('root', { state: 'open' });
  },
});
