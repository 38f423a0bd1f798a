import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { KUEUE } from '@/sandbox/kueue/objects';
import { trySluice } from '../support/sluice';
import { api, clusterQueue, coresOf, team, world } from './scene';

const sluice = (...args: string[]) => trySluice([...args, '--server', api.url]);

export function commandCases() {
  it('sets, moves, undoes and creates from the terminal', async () => {
    await team('first', 3);
    await team('second');
    expect(await sluice('set-quota', 'first', 'cpu', '--nominal', '3', '--dry-run')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Start now +1 +Job first\/job-\d/),
    });
    expect(await sluice('set-quota', 'first', 'cpu', '--nominal', '0')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--yes'),
    });
    expect((await sluice('set-quota', 'first', 'cpu', '--borrowing-limit', 'none')).stderr).toMatch(
      /Type 0, or unlimited/,
    );

    const moved = await sluice(
      'move-quota',
      '1',
      'cpu',
      '--from',
      'second',
      '--to',
      'cq/first',
      '--for',
      '1000h',
    );
    expect([moved.code, await coresOf('first'), await coresOf('second')]).toEqual([0, 3, 1]);
    expect((await sluice('timed-quota')).stdout).toMatch(/second .* is 1, and goes back to 2/);
    await sluice(.../sluice (undo-quota \S+)/.exec(moved.stderr)![1]!.split(' '));
    expect([await coresOf('first'), (await clusterQueue('second')).metadata.annotations]).toEqual([
      2,
      undefined,
    ]);

    const created = await sluice(
      'create-queue',
      'third',
      '--scheduler',
      'kueue',
      '-n',
      'second',
      '--nominal',
      'cpu=4,memory=8 GiB',
    );
    expect(created).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/ok: Queue localqueue:second:third[^]*kind: Job/),
    });
    expect((await sluice('capacity')).stdout).toMatch(/plain +2 +0 +0 +cpu/);
  });

  it("previews a file for a pull request's check, and changes nothing", async () => {
    await team('diffed', 3);
    const queue = (cpu: number | string, more = {}) =>
      KUEUE.clusterQueue('diffed', { quota: { plain: { cpu } }, ...more });
    const diff = (objects: object[], ...flags: string[]) =>
      sluice(
        'diff',
        '-f',
        world.sandbox.workspace.write('queues.yaml', objects.map((one) => stringify(one)).join('---\n')),
        ...flags,
      );
    const other = { apiVersion: 'v1', kind: '@all|<b>', metadata: { name: 'x' } };

    expect(await diff([queue('2000m')], '--fail-on', 'change')).toMatchObject({
      code: 0,
      stdout: 'Nothing changes.\n',
    });
    expect((await diff([queue(3)])).code).toBe(0);
    expect(await diff([{ ...queue(0), kind: 'clusterqueue.' }, KUEUE.cohort('a', {})])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('must be spelt ClusterQueue'),
    });
    const cut = await diff([queue(0), other], '-o', 'markdown');
    expect(cut.code).toBe(11);
    expect(cut.stdout).toMatch(/\| Can never fit \| 1 \|[^]*\| Left over quota \| 2 \|/);
    expect(cut.stdout).toContain('@&#8203;all&#124;&#60;b&#62;');
    expect(await diff([queue(2, { namespaceSelector: undefined })])).toMatchObject({
      code: 11,
      stdout: expect.stringContaining('no namespaceSelector'),
    });
    expect(await diff([queue(2, { queueingStratgy: 'StrictFIFO' })])).toMatchObject({
      code: 5,
      stdout: expect.stringContaining('queueingStratgy'),
    });
    expect((await diff([KUEUE.cohort('a', { parent: 'b' }), KUEUE.cohort('b', { parent: 'a' })])).code).toBe(
      5,
    );
    expect(await coresOf('diffed')).toBe(2);
  });
}
