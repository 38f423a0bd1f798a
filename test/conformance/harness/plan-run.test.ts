import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { planRun } from './plan-run';
import { targetsOf } from './targets';

const folder = mkdtempSync(join(tmpdir(), 'sluice-trees-'));
afterAll(() => rmSync(folder, { recursive: true }));

function kueueTree(tag: string) {
  mkdirSync(join(folder, tag, 'bin'), { recursive: true });
  writeFileSync(join(folder, tag, 'bin/kueue'), '');
  return join(folder, tag);
}

it.each([
  ['nothing', {}, {}, 'No real scheduler was given'],
  ['only the default kubeconfig', {}, { KUBECONFIG: join(folder, 'config') }, 'No real scheduler was given'],
  ['an empty --kubeconfig', { kubeconfig: '' }, {}, '--kubeconfig is empty'],
  ['a missing --kubeconfig', { kubeconfig: join(folder, 'config') }, {}, join(folder, 'config')],
  ['--record on a cluster', { kubeconfig: join(folder, 'config'), record: true }, {}, 'cannot be recorded'],
  ['a tree without programs', {}, { SLUICE_TEST_VOLCANO: folder }, 'lacks bin/vc-controller-manager'],
  ['a folder not named after a tag', {}, { SLUICE_TEST_KUEUE: kueueTree('main') }, 'release tag'],
  [
    '--record of an unnamed release',
    { record: true },
    { SLUICE_TEST_KUEUE: kueueTree('v0.20.0') },
    'nothing to record',
  ],
])('refuses a real run given %s', async (_, options, env, words) => {
  await expect(planRun(options, env)).rejects.toThrow(words);
});

it('lets only the release itself write its recordings', async () => {
  const modes = async (tag: string, record: boolean) => {
    const env = { SLUICE_TEST_KUEUE: kueueTree(tag) };
    const SLUICE_TEST_REAL = JSON.stringify(await planRun({ record }, env));
    return targetsOf('kueue', ['v0.19.2'], { ...env, SLUICE_TEST_REAL }).map(({ mode }) => mode);
  };
  expect(await modes('v0.19.2', true)).toEqual(['record']);
  expect(await modes('v0.19.2', false)).toEqual(['confirm']);
  expect(await modes('v0.20.0', false)).toEqual(['hold']);
});

it('keeps `npm test` on the stand-ins even when trees are named', () => {
  expect(targetsOf('kueue', ['v0.19.2'], { SLUICE_TEST_KUEUE: kueueTree('v0.19.2') })).toMatchObject([
    { mode: 'hold', on: { standIn: 'v0.19.2' } },
  ]);
});
