import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, beforeAll, describe, it } from 'vitest';
import { parse } from 'yaml';
import { unless } from '@/lib/kube/errors';
import type { KubeObject, Resource } from '@/lib/kube/types';
import { KUEUE } from '@/sandbox/kueue/objects';
import { freePort } from '@/sandbox/support/ports';
import { waitFor } from '@/sandbox/support/wait';
import { COMMANDS, JOBS, QUEUES } from '@/sandbox/volcano/kinds';
import { makeShell, onTerminal, type Shell } from './support/shell';
import { COMMAND, type Sluice, startSluice, trySluice } from './support/sluice';
import { startWorld, type World } from './support/world';

let world: World;
let sluice: Sluice;
let shell: Shell;

beforeAll(async () => {
  world = await startWorld([{ name: 'operator' }, { name: 'nobody' }]);
  await world.grant('operator', ['get', 'list', 'watch']);
  await world.grant('operator', ['create', 'patch', 'delete'], ['kueue.x-k8s.io', 'bus.volcano.sh']);
  sluice = await startSluice({ kubeconfig: world.sandbox.kubeconfig });
  shell = await makeShell(world.sandbox.workspace.dir, { SLUICE_SERVER: sluice.url });
});

afterAll(async () => {
  await sluice?.stop();
  await world?.sandbox.stop();
});

const remote = (line: string, ...more: string[]) =>
  trySluice([...line.split(' '), ...more], { SLUICE_SERVER: sluice.url, TZ: 'Asia/Kolkata' });

const direct = (line: string, user?: string) =>
  trySluice(line.split(' '), {
    KUBECONFIG: user ? world.sandbox.user(user).kubeconfig : world.sandbox.kubeconfig,
  });

/** Once the server has seen what the test made. */
function seen(id: string, { admitted = 0, pending = 0 } = {}) {
  return waitFor(`the server to see ${id}`, async () => {
    const queue = await sluice.api.queue(id);
    return queue?.state === 'open' && queue.counts?.admitted === admitted && queue.counts.pending === pending;
  });
}

async function kueueQueue(name: string, jobs = 0, script?: { stopSeconds: string }) {
  await world.kueueQueue(name);
  for (let index = 0; index < jobs; index++) {
    await world.submit(name, `${name}-${index}`, { script });
    await world.running(name, Math.min(index + 1, 2));
  }
  for (const id of [`clusterqueue:${name}`, `localqueue:${name}:main`])
    await seen(id, { admitted: Math.min(jobs, 2), pending: Math.max(jobs - 2, 0) });
}

function read(resource: Resource, name: string, namespace?: string) {
  type Loose = KubeObject<{ stopPolicy?: string }, { state?: string & { phase?: string } }>;
  return unless(world.sandbox.kube.get<Loose>(resource, { name, namespace }), 'notFound');
}

const stopPolicy = async (name: string) => (await read(KUEUE.clusterQueues, name))?.spec?.stopPolicy;
const cells = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => line.split(/\s{3,}/));

function start(args: string[]) {
  const child = spawn(process.execPath, [COMMAND, ...args], { env: { NODE_ENV: 'test' } });
  const output = { text: '' };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output.text += chunk));
  return { child, output, exited: once(child, 'close').then(([code]) => code) };
}

describe.concurrent('reading', () => {
  it('lists and gets the same with a server and without', async ({ expect }) => {
    await kueueQueue('read', 3);
    await world.sandbox.kube.patch(
      KUEUE.clusterQueues,
      { name: 'read' },
      { metadata: { labels: { tier: 'no' } } },
    );
    await expect
      .poll(async () => (await sluice.api.queue('clusterqueue:read'))?.labels)
      .toEqual({ tier: 'no' });
    for (const { code, stdout, stderr } of [
      await direct('list -l tier=no'),
      await remote('get cq -l tier'),
    ]) {
      expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
      expect(cells(stdout)).toEqual([
        ['NAME', 'STATE', 'PENDING', 'RESERVED', 'ADMITTED', 'SUSPENDED', 'AGE'],
        ['clusterqueue/read', 'open', '1', '0', '2', '0', expect.any(String)],
      ]);
    }
    expect((await remote('-n read list -o name')).stdout).toBe('localqueue/read/main\n');
    expect((await remote('list read -owide --no-headers')).stdout).toMatch(/^clusterqueue\/read .* 2\/2 CPU/);
    expect((await remote('get read')).stdout).toMatch(
      /Workloads: +1 pending, 0 reserved, 2 admitted[^]*plain +cpu +2 +2/,
    );
    const asYaml = parse((await remote('get cq/read -o yaml')).stdout, { version: '1.1' });
    expect(asYaml).toEqual(await sluice.api.queue('clusterqueue:read'));

    expect((await remote('why job/read-2')).stdout).toMatch(/State: +pending.*\nWhy: +.*cpu/);
    expect(JSON.parse((await remote('why read-2 -n read -o json')).stdout).workload.why.code).toBe(
      'quotaShort',
    );
    expect((await remote('why lq/read/main')).stdout).toMatch(/Waiting:\n +job\/read\/read-2 /);
    expect(await remote('why read-x2')).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('job/read/read-2'),
    });
  });

  it("prints other people's text without its terminal escapes", async ({ expect }) => {
    await kueueQueue('escapes');
    const reason = 'a\u001b[2Jb\u009b31mc\nd\u202ee\tf';
    await sluice.api.act('clusterqueue:escapes', { action: 'hold', reason, waitSeconds: 60 });
    const lines = ['get escapes', 'list escapes -o wide', 'get escapes -o json', 'get escapes -o yaml'];
    const [text, wide, json, yaml] = await Promise.all(
      lines.map(async (line) => (await remote(line)).stdout),
    );
    for (const output of [text, wide, json, yaml]) expect(output).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    for (const output of [text, wide]) expect(output).toContain('a [2Jb 31mc d e f');
    expect([JSON.parse(json!).stoppedBy.reason, parse(yaml!).stoppedBy.reason]).toEqual([reason, reason]);
  });

  it('watches until it is interrupted', async ({ expect }) => {
    await kueueQueue('watched');
    const { child, output, exited } = start([
      'watch',
      'cq/watched',
      '--kubeconfig',
      world.sandbox.kubeconfig,
    ]);
    const states = () => cells(output.text).map((row) => row[1]);
    await expect.poll(states).toEqual(['STATE', 'open']);
    await sluice.api.act('clusterqueue:watched', { action: 'hold', waitSeconds: 60 });
    await expect.poll(states).toContain('held');
    await sluice.api.act('clusterqueue:watched', { action: 'delete' });
    await expect.poll(() => states().at(-1)).toBe('deleted');
    child.kill('SIGINT');
    expect(await exited).toBe(130);
  });

  it('checks versions, rights and whether a team can run anything', async ({ expect }) => {
    await kueueQueue('healthy');
    await world.kueueQueue('picky', { namespaceSelector: { matchLabels: { team: 'other' } } });
    await seen('localqueue:picky:main');
    const well = await direct('doctor -n healthy');
    expect(well.code, well.stdout).toBe(0);
    expect(well.stdout).toMatch(/^ok +Kubernetes +v1\./m);
    expect(well.stdout).toMatch(/^ok +Queue localqueue:healthy:main/m);
    expect(well.stdout).not.toMatch(/^(warning|failed)/m);
    expect(await remote('doctor -n picky')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^failed .*namespaceSelector that does not match picky/m),
    });
    expect((await direct('doctor', 'operator')).stdout).toMatch(
      /^warning +Rights on Volcano Queues +To delete, you lack delete on queues/m,
    );
  });

  it('never shows a failure as an empty list', async ({ expect }) => {
    const port = await freePort();
    expect(await direct('list', 'nobody')).toMatchObject({
      code: 4,
      stdout: '',
      stderr: expect.stringMatching(/Kueue in .* cannot be read/),
    });
    expect(await remote(`list --server 127.0.0.1:${port}`)).toMatchObject({
      code: 6,
      stderr: expect.stringContaining('ECONNREFUSED'),
    });
    const kubeconfig = world.sandbox.workspace.write(
      'unreachable.json',
      JSON.stringify({
        'current-context': 'down',
        contexts: [{ name: 'down', context: { cluster: 'down' } }],
        clusters: [{ name: 'down', cluster: { server: `https://127.0.0.1:${port}` } }],
      }),
    );
    expect(await remote(`list --kubeconfig ${kubeconfig}`)).toMatchObject({
      code: 6,
      stderr: expect.stringContaining('connection refused'),
    });
  });

  it('refuses a wrong command line, and suggests what was meant', async ({ expect }) => {
    await kueueQueue('spelling');
    await kueueQueue('spelled');
    const rows: [string, number, string][] = [
      ['hodl spelling', 2, 'Did you mean hold?'],
      ['hold spelilng', 3, 'Did you mean clusterqueue/spelling?'],
      ['hold main', 2, '"main" is ambiguous'],
      ['hold cq', 2, 'or give -l or --all'],
      ['hold --selector=', 2, 'It is empty'],
      ['hold -l a:b', 2, '"a:b" is no label selector'],
      ['hold spelling --until 01/05/2027', 2, '--until: "01/05/2027" is ambiguous'],
      ['hold vq/default', 5, 'Volcano'],
    ];
    for (const [line, code, words] of rows)
      expect(await remote(line), line).toEqual({ code, stdout: '', stderr: expect.stringContaining(words) });
    expect(await stopPolicy('spelling')).toBe('None');
  });

  it('is a kubectl plugin, and completes in bash', async ({ expect }) => {
    await kueueQueue('completed');
    const plugin = await shell.run('kubectl', ['sluice', 'help', 'hold']);
    expect(plugin.stdout).toMatch(/^Usage: kubectl sluice hold/);
    const script = `source <(sluice completion bash)
      for COMP_LINE in "$@"; do COMP_POINT=\${#COMP_LINE}; _sluice; echo "\${COMPREPLY[*]}"; done`;
    const lines = [
      'sluice dr',
      'sluice delete --if-b',
      'sluice list -o ',
      'sluice hold cq/compl',
      'sluice -n completed get l',
    ];
    expect((await shell.run('bash', ['-c', script, 'bash', ...lines])).stdout.trimEnd().split('\n')).toEqual([
      'drain',
      '--if-busy',
      'json name wide yaml',
      'cq/completed',
      'lq/main',
    ]);
  });
});

describe.concurrent('acting', () => {
  it('previews, holds and opens with no server, and leaves a record and an Event', async ({ expect }) => {
    await kueueQueue('alone', 3);
    const preview = await direct('drain cq/alone --dry-run=server');
    expect(preview.stdout).toMatch(
      /2 evicted +alone\/alone-.*\n +1 left waiting[^]*kubectl patch[^]*would drain \(dry run\)/,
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
    expect(await direct('close --all -n many-a --wait -o name')).toMatchObject({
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
      stderr: expect.stringMatching(new RegExp(`${stop}[^]*end-stop`)),
    });
    expect(await remote(`end-stop ${stop}`)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('timed restored'),
    });
    expect(await stopPolicy('timed')).toBe('None');
  });
});

it('withdraws a Command that no controller has taken when it is interrupted', async ({ expect }) => {
  await world.volcanoQueue('unheard');
  await world.sandbox.backend('volcano').stopController();
  const commands = () => world.sandbox.kube.list(COMMANDS);
  const { child, exited } = start([
    'close',
    'unheard',
    '--command-timeout',
    '600',
    '--kubeconfig',
    world.sandbox.kubeconfig,
  ]);
  await expect.poll(commands).toHaveLength(1);
  child.kill('SIGINT');
  expect(await exited).toBe(130);
  expect(await commands()).toEqual([]);

  const silent = await direct('close unheard --command-timeout 1');
  expect(silent).toMatchObject({ code: 6, stdout: '', stderr: expect.stringContaining('withdrawn') });
});

it('starts a timed stop itself when no server is running', async ({ expect }) => {
  await kueueQueue('serverless');
  await sluice.stop();
  expect(await direct('hold serverless --for 1d')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('held, until'),
    stderr: expect.stringContaining('No Sluice server answers'),
  });
  expect(await stopPolicy('serverless')).toBe('Hold');
});
