import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { findBinaries } from '.';
import { PLATFORM } from './envtest';

let home: string;
let messages: string[];

beforeEach(() => {
  home = mkdtempSync(path.join(tmpdir(), 'sluice-binaries-'));
  messages = [];
  return () => rmSync(home, { recursive: true });
});

function folderWith(name: string, programs: Record<string, string>) {
  const folder = path.join(home, name);
  mkdirSync(folder, { recursive: true });
  for (const [program, script] of Object.entries(programs)) {
    writeFileSync(path.join(folder, program), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return folder;
}

const both = (mark: string) => ({ etcd: `# ${mark}`, 'kube-apiserver': `# ${mark}` });
const cacheEntries = () => readdirSync(path.join(home, '.cache/sluice'));

/** Serves an index and an archive laid out as envtest's are. */
async function serveEnvtest({
  hash = '',
  tags = ['v1.33.9', 'v1.34.2', 'v1.34.10', 'v1.35.0'],
  cutShort = false,
} = {}) {
  folderWith('archive/controller-tools/envtest', both('envtest'));
  const archive = execFileSync('tar', ['-czf', '-', '-C', path.join(home, 'archive'), 'controller-tools']);
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url!);
    if (request.url === '/index.yaml') return response.end(index);
    response.setHeader('Content-Length', archive.length);
    if (cutShort) response.write(archive.subarray(0, 20), () => response.destroy());
    else response.end(archive);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const entry = (tag: string) => ({
    [`envtest-${tag}-${PLATFORM}.tar.gz`]: {
      hash: hash || createHash('sha512').update(archive).digest('hex'),
      selfLink: `${origin}/${tag}.tar.gz`,
    },
  });
  const index = stringify({ releases: Object.fromEntries(tags.map((tag) => [tag, entry(tag)])) });
  const find = (env: Record<string, string> = {}) =>
    findBinaries({
      env: { HOME: home, SLUICE_ENVTEST_INDEX: `${origin}/index.yaml`, ...env },
      progress: (message) => messages.push(message),
    });
  return { find, requests };
}

describe('findBinaries', () => {
  it('prefers KUBEBUILDER_ASSETS to PATH, and takes the optional programs from either', async () => {
    const { find, requests } = await serveEnvtest();
    const assets = folderWith('assets', both('assets'));
    const onPath = folderWith('path', { ...both('path'), kubectl: '' });
    expect(await find({ KUBEBUILDER_ASSETS: assets, PATH: onPath })).toEqual({
      etcd: path.join(assets, 'etcd'),
      apiServer: path.join(assets, 'kube-apiserver'),
      kubectl: path.join(onPath, 'kubectl'),
      controllerManager: undefined,
    });
    expect((await find({ PATH: onPath })).etcd).toBe(path.join(onPath, 'etcd'));
    expect(requests).toEqual([]);
  });

  it('refuses a KUBEBUILDER_ASSETS that lacks a program', async () => {
    const { find } = await serveEnvtest();
    const assets = folderWith('assets', { etcd: '' });
    await expect(find({ KUBEBUILDER_ASSETS: assets })).rejects.toThrow(`KUBEBUILDER_ASSETS names ${assets}`);
  });

  it('installs from conda-forge when a client is on PATH', async () => {
    const { find, requests } = await serveEnvtest();
    const source = folderWith('source', both('conda'));
    const client = `echo "$@" > '${home}/arguments'; PATH='${process.env.PATH}'; mkdir -p "$5" && cp -r '${source}' "$5/bin"`;
    const { etcd } = await find({ PATH: folderWith('path', { mamba: client }) });
    expect(readFileSync(etcd, 'utf8')).toContain('# conda');
    expect(readFileSync(path.join(home, 'arguments'), 'utf8')).toContain(
      '--channel conda-forge etcd kubernetes-server=1.34',
    );
    expect(requests).toEqual([]);
  });

  it('turns to envtest when conda fails', async () => {
    const { find } = await serveEnvtest();
    const { etcd } = await find({ PATH: folderWith('path', { conda: 'echo no such package >&2; exit 1' }) });
    expect(readFileSync(etcd, 'utf8')).toContain('# envtest');
  });

  it('downloads the newest patch release once, and shows its progress', async () => {
    const { find, requests } = await serveEnvtest();
    const first = await find();
    expect(await find()).toEqual(first);
    expect(first.etcd).toBe(path.join(home, '.cache/sluice/kubernetes-1.34/etcd'));
    expect(requests).toEqual(['/index.yaml', '/v1.34.10.tar.gz']);
    expect(messages).toEqual([expect.stringContaining('from envtest'), expect.stringContaining('MB')]);
  });

  it('gives searches that start together one whole installation', async () => {
    const { find } = await serveEnvtest();
    const found = await Promise.all([find(), find(), find()]);
    for (const { apiServer } of found) expect(readFileSync(apiServer, 'utf8')).toContain('# envtest');
    expect(cacheEntries()).toEqual(['kubernetes-1.34', expect.stringMatching(/^kubernetes-1.34-/)]);
  });

  it.each([
    ['a wrong checksum', { hash: 'abc' }, 'does not have the checksum'],
    ['a download that breaks off', { cutShort: true }, 'broke off'],
    ['an index without our release', { tags: ['v1.20.0'] }, `lists no Kubernetes 1.34 for ${PLATFORM}`],
  ])('keeps nothing after %s', async (_, fault, words) => {
    const { find } = await serveEnvtest(fault);
    await expect(find()).rejects.toMatchObject({
      name: 'SetupError',
      message: expect.stringContaining(words),
    });
    expect(cacheEntries()).toEqual([]);
  });
});
