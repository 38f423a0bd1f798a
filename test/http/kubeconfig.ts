import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream';
import tls from 'node:tls';
import { generate } from 'selfsigned';
import { expect, it, onTestFinished } from 'vitest';
import { whoAmI } from '@/lib/kube/access';
import { KubeClient } from '@/lib/kube/client';
import { HOUR_MS, isoTime, systemClock } from '@/lib/model/common/clock';
import type { Sandbox } from '@/sandbox';
import { ManualClock } from '../support/manual-clock';

const EXEC_VERSION = 'client.authentication.k8s.io/v1';

/** An authority, or with `ip` a server's certificate. */
async function issue(name: string, ca?: { cert: string; key: string }, ip?: string) {
  const { cert, private: key } = await generate([{ name: 'commonName', value: name }], {
    keySize: 2048,
    algorithm: 'sha256',
    notBeforeDate: new Date(Date.now() - HOUR_MS),
    ca,
    extensions: ip
      ? [{ name: 'subjectAltName', altNames: [{ type: 7, ip }] }]
      : [{ name: 'basicConstraints', cA: true }],
  });
  return { cert, key };
}

export function kubeconfigCases(sandbox: () => Sandbox) {
  const write = (name: string, content: string) => sandbox().workspace.write(name, content);
  const tokenOf = (user: string) => sandbox().user(user).token;

  function clientOf(cluster: object, user: object, clock = systemClock) {
    const { apiServer, certificate } = sandbox();
    const contexts = [{ name: 'a', context: { cluster: 'a', user: 'a' } }];
    const clusters = [
      { name: 'a', cluster: { server: apiServer.url, 'certificate-authority': '../ca.crt', ...cluster } },
    ];
    write('ca.crt', certificate.cert);
    const config = { 'current-context': 'a', contexts, clusters, users: [{ name: 'a', user }] };
    const client = KubeClient.fromFile(write('home/config', JSON.stringify(config)), clock);
    onTestFinished(() => client.close());
    return client;
  }
  const userOf = (cluster: object, user: object) => whoAmI(clientOf(cluster, user));

  function plugin(script: string, more: object = {}) {
    chmodSync(write('home/plugin', `#!/bin/sh\n${script}\n`), 0o700);
    const env = [{ name: 'DIR', value: sandbox().workspace.dir }];
    return { exec: { apiVersion: EXEC_VERSION, command: './plugin', env, ...more } };
  }
  const answerWith = (status: object) =>
    write('answer', JSON.stringify({ apiVersion: EXEC_VERSION, kind: 'ExecCredential', status }));

  /** Prints what `answerWith` was last given. `runs` has the KUBERNETES_EXEC_INFO of each run. */
  function countedPlugin(more?: object) {
    const log = write('runs', '');
    return {
      user: plugin('printf "%s\\n" "$KUBERNETES_EXEC_INFO" >> "$DIR/runs"; cat "$DIR/answer"', more),
      runs: () =>
        readFileSync(log, 'utf8')
          .split('\n')
          .filter(Boolean)
          .map((line) => JSON.parse(line)),
    };
  }

  it('has a relative certificate path, and impersonates', async () => {
    expect(await userOf({}, { token: tokenOf('admin'), as: 'deputy', 'as-groups': ['a', 'b'] })).toBe(
      'deputy',
    );
  });

  it('trusts an intermediate certificate as the authority, and not its sibling', async () => {
    const root = await issue('root');
    const [intermediate, sibling] = await Promise.all([issue('ours', root), issue('theirs', root)]);
    const leaf = await issue('gateway', intermediate, '127.0.0.1');
    const { apiServer, certificate } = sandbox();
    const behind = { host: '127.0.0.1', port: Number(new URL(apiServer.url).port), ca: certificate.cert };
    const gateway = tls.createServer(
      { key: leaf.key, cert: `${leaf.cert}\n${intermediate.cert}` },
      (socket) => pipeline(socket, tls.connect(behind), socket, () => {}),
    );
    await once(gateway.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void gateway.close());
    const trusting = ({ cert }: { cert: string }) => ({
      server: `https://127.0.0.1:${(gateway.address() as AddressInfo).port}`,
      'certificate-authority': write('authority.crt', cert),
    });

    const client = clientOf(trusting(intermediate), { token: tokenOf('nobody') });
    expect(await whoAmI(client)).toBe('nobody');
    expect(await whoAmI(client.as({ token: tokenOf('admin') }))).toBe('admin');
    await expect(userOf(trusting(sibling), { token: tokenOf('nobody') })).rejects.toThrow(
      /issuer certificate/,
    );
  });

  it.each([
    ['as itself', undefined, 'admin'],
    ['impersonating', { impersonate: { user: 'deputy', groups: [] } }, 'deputy'],
  ])("renews an exec plugin's credential once after a 401, %s", async (_, identity, name) => {
    const { user, runs } = countedPlugin();
    const expirationTimestamp = isoTime(Date.now() + HOUR_MS);
    const own = clientOf({}, user);
    const client = identity ? own.as(identity) : own;
    answerWith({ token: 'revoked', expirationTimestamp });
    await expect(whoAmI(client)).rejects.toMatchObject({ kind: 'unauthorized' });

    answerWith({ token: tokenOf('admin'), expirationTimestamp });
    const before = runs().length;
    expect(await Promise.all([client, client, client].map(whoAmI))).toEqual([name, name, name]);
    await expect(whoAmI(own.as({ token: 'of a user' }))).rejects.toMatchObject({ kind: 'unauthorized' });
    expect(await whoAmI(client)).toBe(name);
    expect(runs()).toHaveLength(before + 1);
  });

  it("keeps an exec plugin's credential until it expires, or for good", async () => {
    const { user, runs } = countedPlugin();
    const clock = new ManualClock();
    const client = clientOf({}, user, clock);
    answerWith({ token: tokenOf('nobody'), expirationTimestamp: isoTime(clock.now() + 10_000) });
    expect(await whoAmI(client)).toBe('nobody');
    answerWith({ token: tokenOf('admin') });
    expect(await whoAmI(client)).toBe('nobody');
    for (const ms of [10_000, HOUR_MS]) {
      clock.advance(ms);
      expect(await whoAmI(client)).toBe('admin');
    }
    expect(runs()).toHaveLength(2);
  });

  it('tells an exec plugin of the cluster only with provideClusterInfo', async () => {
    const { apiServer, certificate } = sandbox();
    const cluster = {
      'tls-server-name': 'localhost',
      extensions: [
        { name: 'other', extension: { secret: true } },
        { name: 'client.authentication.k8s.io/exec', extension: { audience: 'gpu-east' } },
      ],
    };
    answerWith({ token: tokenOf('nobody') });
    const told = async (provideClusterInfo: boolean) => {
      const { user, runs } = countedPlugin({ provideClusterInfo });
      await userOf(cluster, user);
      return runs()[0];
    };
    expect(await told(false)).toEqual({
      apiVersion: EXEC_VERSION,
      kind: 'ExecCredential',
      spec: { interactive: false },
    });
    expect((await told(true)).spec.cluster).toEqual({
      server: apiServer.url,
      'tls-server-name': 'localhost',
      'certificate-authority-data': certificate.caBundle,
      config: { audience: 'gpu-east' },
    });
  });

  it.each([
    ['echo "your login has expired" >&2; exit 1', {}, 'your login has expired'],
    ['exit 3', {}, 'exited with 3'],
    ['echo secret-token', {}, 'did not print an ExecCredential'],
    ['echo \'{"status":{}}\'', {}, 'did not print an ExecCredential'],
    ['', { command: path.join('.', 'gone', 'plugin'), installHint: 'Ask for it.' }, 'not found. Ask for it.'],
  ])('says why the exec plugin `%s` %j failed', async (script, more, cause) => {
    const { message } = await userOf({}, plugin(script, more)).catch((error) => error);
    expect(message).toContain(cause);
    expect(message).not.toContain('secret-');
  });

  it('goes through a proxy', async () => {
    const { host, port } = new URL(sandbox().apiServer.url);
    const tunnels: string[] = [];
    const proxy = createServer().on('connect', ({ url }, socket) => {
      tunnels.push(url!);
      const upstream = connect(Number(port), '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
      pipeline(socket, upstream, socket, () => {});
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const proxyUrl = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
    expect(await userOf({ 'proxy-url': proxyUrl }, { token: tokenOf('nobody') })).toBe('nobody');
    expect(tunnels).toEqual([host]);
    proxy.close();
  });

  it('names a certificate that cannot be trusted', async () => {
    await expect(userOf({ 'certificate-authority': undefined }, {})).rejects.toThrow(
      /cannot reach the API server.*self-signed/,
    );
  });
}
