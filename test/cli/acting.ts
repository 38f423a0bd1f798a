import { it } from 'vitest';
import { KUEUE } from '@/sandbox/kueue/objects';
import { JOBS, QUEUES } from '@/sandbox/volcano/kinds';
import { onTerminal } from '../support/shell';
import { cells, direct, kueueQueue, read, remote, seen, shell, sluice, stopPolicy, world } from './scene';

export function actingCases() {
  it('previews, holds and opens with no server, and leaves a record and an Event', async ({ expect }) => {
    await kueueQueue('alone', 3);
    const preview = await direct('drain cq/alone --dry-run=server');
    expect(preview.stdout).toMatch(
      /2 evicted +Job alone\/alone-.*\n +1 left waiting[^]*kubectl patch[^]*would drain \(dry run\)/,
    );
    expect(await stopPolicy('alone')).toBe('None');

    expect(await direct('hold alone --reason upgrade --wait')).toMatchObject({
      code: 0,
      stdout: 'clusterqueue/alone held\n',
    });
    expect(await stopPolicy('alone')).toBe('Hold');
    await expect
      .poll(async () => (await sluice.api.queue('clusterqueue:alone'))?.history)
      .toMatchObject([{ action: 'hold', via: 'cli', reason: 'upgrade', phase: 'done' }]);
    expect(JSON.stringify((await sluice.api.get('/api/v1/queues/clusterqueue:alone/events')).body)).toContain(
      'via cli: upgrade',
    );
    expect(await remote('hold alone')).toEqual({
      code: 0,
      stdout: 'clusterqueue/alone unchanged (held)\n',
      stderr: '',
    });
    expect(JSON.parse((await remote('open alone --wait -o json')).stdout)).toMatchObject({
      outcome: 'done',
      queue: { state: 'open' },
    });
  });

  it('asks before harm, follows a drain to its end, and shows progress only on a terminal', async ({
    expect,
  }) => {
    await kueueQueue('slow', 1, { stopSeconds: 'never' });
    expect(await remote('drain slow')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Add --yes'),
    });
    const prompt = 'Type "slow" to drain clusterqueue/slow: ';
    expect(await onTerminal(shell, ['sluice', 'drain', 'slow'], prompt, 'y\n')).toMatchObject({ code: 1 });
    expect(await stopPolicy('slow')).toBe('None');

    const typed = await onTerminal(shell, ['sluice', 'drain', 'slow', '--timeout', '2s'], prompt, 'slow\n');
    expect(typed).toMatchObject({
      code: 7,
      stdout: expect.stringMatching(/\r\u001b\[K[^]*The drain goes on/),
    });
    expect(await stopPolicy('slow')).toBe('HoldAndDrain');

    const waiting = remote('drain slow --wait --yes');
    await world.sandbox.nodes.release({ namespace: 'slow' });
    expect(await waiting).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('drained'),
      stderr: expect.not.stringMatching(/[\r\u001b]/),
    });
    expect((await direct('list slow --no-headers')).stdout).toMatch(/^clusterqueue\/slow +drained/);
  });

  it('takes every stage of a Volcano drain before it exits, and a later process undoes it', async ({
    expect,
  }) => {
    await world.volcanoQueue('staged');
    await world.submitToVolcano('staged', 'solver');
    await world.running('staged', 1);
    const phase = async () => (await read(JOBS, 'solver', 'staged'))?.status?.state?.phase;

    const refused = await direct('drain vq/staged --yes', 'operator');
    expect(refused).toMatchObject({
      code: 4,
      stderr: expect.stringMatching(/could not be undone[^]*--server/),
    });
    expect((await read(QUEUES, 'staged'))?.status?.state).toBe('Open');

    expect(await direct('drain vq/staged --yes')).toMatchObject({ code: 0 });
    expect(await phase()).toMatch(/^Abort/);
    await expect.poll(phase).toBe('Aborted');
    expect(await direct('open vq/staged')).toMatchObject({ code: 0, stdout: 'volcano/staged open\n' });
    await expect.poll(phase).toBe('Running');
  });

  it('acts on many queues, with a result for each', async ({ expect }) => {
    await kueueQueue('many-a');
    await kueueQueue('many-b');
    await seen(await world.volcanoQueue('many-c'));
    expect(await remote('hold many-a many-b many-c --wait')).toMatchObject({
      code: 5,
      stdout: 'clusterqueue/many-a held\nclusterqueue/many-b held\n',
      stderr: expect.stringMatching(/error: volcano\/many-c: [^]*1 of 3 queues did not hold/),
    });
    const closed = await direct('close --all -n many-a --wait -o name');
    expect(closed, closed.stderr).toMatchObject({
      code: 0,
      stdout: 'localqueue/many-a/main\n',
    });
    expect(await direct('open cq many-a many-b', 'operator')).toMatchObject({ code: 0 });
    expect([await stopPolicy('many-a'), await stopPolicy('many-b')]).toEqual(['None', 'None']);
  });

  it('deletes a busy queue only when told how', async ({ expect }) => {
    await kueueQueue('busy', 1);
    expect(await remote('delete busy --yes')).toMatchObject({
      code: 5,
      stderr: expect.stringMatching(/busy\/busy-0.*--if-busy/),
    });
    expect(await remote('delete busy --if-busy cancel --yes --wait')).toMatchObject({
      code: 0,
      stdout: 'clusterqueue/busy deleted\n',
      stderr: expect.stringMatching(/1 cancelled[^]*kind: ClusterQueue/),
    });
    expect(await read(KUEUE.clusterQueues, 'busy')).toBeUndefined();
  });

  it('makes timed stops, and echoes their instants', async ({ expect }) => {
    await kueueQueue('timed');
    expect(await direct('hold timed --for 2h', 'operator')).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('--server'),
    });
    const day = new Date(Date.now() + 30 * 24 * 3600_000).toISOString().slice(0, 10);
    const later = await remote('close timed --for 90m --at', `${day} 18:00`);
    expect(later.stderr).toMatch(
      new RegExp(`Starts: +${day} 18:00:00 \\+05:30 .* ${day}T12:30:00Z\n +Until: +${day} 19:30:00`),
    );
    expect(later).toMatchObject({ code: 0, stdout: expect.stringContaining('close scheduled for') });

    const { stdout } = await remote('hold timed --for 2h');
    const [, stop] = /^clusterqueue\/timed held, until .* by the stop (\S+)\n$/.exec(stdout) ?? [];
    expect(await stopPolicy('timed')).toBe('Hold');
    expect(await remote('open timed')).toMatchObject({
      code: 5,
      stderr: expect.stringContaining(`sluice end-stop ${stop}`),
    });
    expect((await remote('open timed/main')).stdout).toContain('(held, through clusterqueue/timed)');
    expect(cells((await remote('stops')).stdout).filter((row) => row[3] === 'clusterqueue/timed')).toEqual([
      [
        stop,
        'hold',
        'Active',
        'clusterqueue/timed',
        expect.any(String),
        expect.any(String),
        'No reason given',
      ],
      [
        expect.any(String),
        'close',
        'Scheduled',
        'clusterqueue/timed',
        `${day} 18:00:00 +05:30`,
        `${day} 19:30:00 +05:30`,
        'No reason given',
      ],
    ]);
    const [, planned] = /by the stop (\S+)\n$/.exec(later.stdout) ?? [];
    expect((await remote(`move-stop ${planned} --until 23:00 --dry-run`)).stdout).toContain(
      `${day}T17:30:00Z`,
    );
    expect(await remote(`extend-stop ${planned} --by 1h`)).toMatchObject({
      code: 0,
      stdout: `queuestop/${planned} moved\n`,
      stderr: expect.stringContaining(`from ${day} 14:00:00 UTC to ${day} 15:00:00 UTC`),
    });
    expect(await remote(`move-stop ${planned}`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--by'),
    });
    expect((await remote(`end-stop ${planned}`)).stdout).toContain(`${planned} called off`);
    expect((await remote('stops --all')).stdout).toContain('CalledOff');
    expect((await remote('__complete end-stop hold-timed')).stdout).toBe(`${stop}\n:4\n`);
    expect(await remote('end-stop hold-timed')).toMatchObject({
      code: 3,
      stderr: expect.stringContaining(`Did you mean ${stop}?`),
    });
    expect(await remote(`end-stop ${stop}`)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('timed restored'),
    });
    expect(await stopPolicy('timed')).toBe('None');
    expect((await remote('stops -o name')).stdout).not.toContain(stop);
    expect((await remote('stops --all -o name')).stdout).toContain(`queuestop/${stop}`);
    expect((await remote('delete timed --at 2d --yes')).stdout).toContain('delete scheduled for');
    expect(await stopPolicy('timed')).toBe('None');
  });
}
