import { readFileSync } from 'node:fs';
import { it } from 'vitest';
import { parse } from 'yaml';
import { KUEUE } from '@/sandbox/kueue/objects';
import { freePort } from '@/sandbox/support/ports';
import { cells, direct, kueueQueue, remote, seen, shell, sluice, start, stopPolicy, world } from './scene';

export function readingCases() {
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

  it('watches the queues of a selector as labels change', async ({ expect }) => {
    await kueueQueue('relabelled');
    const label = (pool: string) =>
      world.sandbox.kube.patch(
        KUEUE.clusterQueues,
        { name: 'relabelled' },
        { metadata: { labels: { pool } } },
      );
    const { child, output, exited } = start(['watch', '-l', 'pool=watched', '--server', sluice.url]);
    const rows = () => cells(output.text).map((row) => row.slice(0, 2).join(' '));
    await label('watched');
    await expect.poll(rows).toEqual(['NAME STATE', 'clusterqueue/relabelled open']);
    await label('other');
    await expect.poll(() => rows().slice(2)).toEqual(['clusterqueue/relabelled deleted']);
    child.kill('SIGINT');
    await exited;
  });

  it('checks versions, rights and whether a team can run anything', async ({ expect }) => {
    await kueueQueue('healthy');
    await world.kueueQueue('picky', { namespaceSelector: { matchLabels: { team: 'other' } } });
    await seen('localqueue:picky:main');
    const well = await direct('doctor -n healthy');
    expect(well.code, well.stdout).toBe(0);
    expect(well.stdout).toMatch(/^ok +Kubernetes +v1\./m);
    expect(well.stdout).toMatch(/^ok +Queue localqueue:healthy:main/m);
    expect(well.stdout.match(/^(warning|failed) +\S+/gm)).toEqual([
      expect.stringMatching(/^warning +Ledger/),
    ]);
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
    expect(await direct('stops', 'nobody')).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('may not list'),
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

  it('blames a damaged kubeconfig, and not the network', async ({ expect }) => {
    const config = parse(readFileSync(world.sandbox.kubeconfig, 'utf8'));
    config.clusters[0].cluster['certificate-authority-data'] = 'paste it here';
    const kubeconfig = world.sandbox.workspace.write('damaged.json', JSON.stringify(config));
    expect(await remote(`list --kubeconfig ${kubeconfig}`)).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(`${kubeconfig}, certificate-authority-data is not base64.`),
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
}
