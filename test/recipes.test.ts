// Runs docs/use/recipes.md, block by block.

import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { unless } from '@/lib/kube/errors';
import { KUEUE } from '@/sandbox/kueue/objects';
import { waitFor } from '@/sandbox/support/wait';
import { QUEUES } from '@/sandbox/volcano/kinds';
import { codeBlocksOf } from './support/markdown';
import { makeShell, type Shell } from './support/shell';
import { type Sluice, startSluice } from './support/sluice';
import { startWorld, type World } from './support/world';

const RECIPES = codeBlocksOf('docs/use/recipes.md');
const RETIREMENTS = [...RECIPES.keys()].filter((title) => title.startsWith('Retire a Volcano queue'));
const WINDOW = 'Keep a maintenance window in git';

let world: World;
let sluice: Sluice;
let shell: Shell;

beforeAll(async () => {
  world = await startWorld();
  const { kubeconfig, workspace } = world.sandbox;
  sluice = await startSluice({ kubeconfig });
  const person = { NAME: 'test', EMAIL: 'test@example.com' };
  const git = ['AUTHOR', 'COMMITTER'].flatMap((role) =>
    Object.entries(person).map(([field, value]) => [`GIT_${role}_${field}`, value]),
  );
  shell = await makeShell(workspace.dir, {
    KUBECONFIG: kubeconfig,
    GIT_CONFIG_GLOBAL: '/dev/null',
    ...Object.fromEntries(git),
  });
});

afterAll(async () => {
  await sluice?.stop();
  await world?.sandbox.stop();
});

function run({ language, code }: { language?: string; code: string }, variables?: Record<string, string>) {
  return shell.run(
    language === 'python' ? 'python3' : 'bash',
    [language === 'python' ? '-c' : '-ec', code],
    variables,
  );
}

it('knows how to run every recipe', () => {
  expect([...RECIPES.keys()]).toEqual([...RETIREMENTS, WINDOW]);
  expect(RETIREMENTS.map((title) => RECIPES.get(title)?.length)).toEqual([1, 1, 1, 1]);
});

describe.concurrent('recipes', () => {
  it.for(RETIREMENTS)('%s', async (title, { expect }) => {
    const name = `retired-${RETIREMENTS.indexOf(title)}`;
    const id = await world.volcanoQueue(name);
    await world.submitToVolcano(name, 'last-job');
    await world.running(name, 1);
    await expect.poll(async () => (await sluice.api.queue(id))?.counts?.admitted).toBe(1);

    const [block] = RECIPES.get(title)!;
    const server = block!.code.includes('SLUICE_SERVER') ? { SLUICE_SERVER: sluice.url } : undefined;
    const running = run(block!, { QUEUE: name, ...server });
    const closing = waitFor('the close', async () => (await sluice.api.queue(id))?.state === 'closing');
    expect(await Promise.race([running, closing]), 'the recipe, while the job runs').toBe(true);
    expect(await world.sandbox.nodes.finish({ namespace: name })).toBe(1);

    expect(await running).toMatchObject({ code: 0 });
    expect(await unless(world.sandbox.kube.get(QUEUES, { name }), 'notFound')).toBeUndefined();
  });

  it(WINDOW, async ({ expect }) => {
    const [manifest, begin, end] = RECIPES.get(WINDOW)!;
    const { kube } = world.sandbox;
    const stopPolicies = async () => {
      const queues = await kube.list<{ spec: { stopPolicy?: string } }>(KUEUE.clusterQueues);
      return queues.map(({ spec }) => spec.stopPolicy);
    };
    await world.kueueQueue('cpu');
    await world.kueueQueue('gpu');
    await kube.patch(KUEUE.clusterQueues, { name: 'gpu' }, { metadata: { labels: { pool: 'gpu' } } });

    // The same window, moved so that it starts now.
    const instants = /\d{4}-\d\d-\d\dT[\d:+]+/g;
    const shift = Date.now() - Date.parse(manifest!.code.match(instants)![0]);
    const moved = manifest!.code.replace(instants, (text) =>
      new Date(Date.parse(text) + shift).toISOString(),
    );
    mkdirSync(path.join(shell.folder, 'stops'));
    writeFileSync(path.join(shell.folder, 'stops', 'gpu-drivers.yaml'), moved);
    await shell.run('git', ['init']);

    expect(await run(begin!)).toMatchObject({ code: 0 });
    expect(await stopPolicies()).toEqual(['None', 'Hold']);
    expect(await run(end!)).toMatchObject({ code: 0 });
    expect(await stopPolicies()).toEqual(['None', 'None']);
  });
});
