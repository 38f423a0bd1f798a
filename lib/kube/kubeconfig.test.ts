import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { loadConnections } from './kubeconfig';

const folder = mkdtempSync(path.join(tmpdir(), 'sluice-kubeconfig-'));
afterAll(() => rmSync(folder, { recursive: true }));

let files = 0;
function file(content: string | Buffer) {
  const name = path.join(folder, `config-${files++}`);
  writeFileSync(name, content);
  return name;
}

function config(name: string, { cluster = {}, user = {}, ...rest }: Record<string, unknown> = {}) {
  return {
    'current-context': name,
    contexts: [{ name, context: { cluster: name, user: name, namespace: 'team' } }],
    clusters: [{ name, cluster: { server: `https://${name}.test`, ...(cluster as object) } }],
    users: [{ name, user: { token: 'secret-token', ...(user as object) } }],
    ...rest,
  };
}

const yaml = stringify(config('a'));

it.each([
  ['YAML', yaml],
  ['JSON', JSON.stringify(config('a'), null, '\t')],
  ['CRLF', yaml.replaceAll('\n', '\r\n')],
  ['CR', yaml.replaceAll('\n', '\r')],
  ['a byte-order mark', `\ufeff${yaml}`],
  ['UTF-16', Buffer.from(`\ufeff${yaml}`, 'utf16le')],
  ['a document marker', `---\n${yaml}`],
  ['a server without a scheme', yaml.replace('https://', '')],
  ['a trailing slash', yaml.replace('a.test', 'a.test/')],
  [
    'a broken context that is not used',
    stringify({ ...config('a'), contexts: [...config('a').contexts, { name: 'broken' }] }),
  ],
])('reads %s', (_, content) => {
  expect(loadConnections({ kubeconfig: file(content) })).toMatchObject([
    { name: 'a', server: 'https://a.test', namespace: 'team' },
  ]);
});

it('merges KUBECONFIG as kubectl does: the first wins, and missing or repeated files do no harm', () => {
  const first = file(yaml);
  const list = [
    path.join(folder, 'missing'),
    first,
    '',
    first,
    file(''),
    file(stringify(config('a', { cluster: { server: 'https://later.test' } }))),
    file(stringify(config('b'))),
  ];
  const env = { KUBECONFIG: list.join(path.delimiter) };
  expect(loadConnections({ env }).map(({ server }) => server)).toEqual(['https://a.test']);
  expect(loadConnections({ env, contexts: ['b', 'a', 'b'] }).map(({ name }) => name)).toEqual(['b', 'a']);
});

it('finds nothing, rather than localhost, without a kubeconfig or a pod', () => {
  expect(loadConnections({ env: { HOME: folder } })).toEqual([]);
});

it.each([
  ['a missing file', () => ({ kubeconfig: path.join(folder, 'nope') }), /nope, which does not exist/],
  ['a folder', () => ({ kubeconfig: folder }), /Cannot read the kubeconfig/],
  ['broken YAML', () => ({ kubeconfig: file('token: secret-token\n  x: [') }), /Cannot read the kubeconfig/],
  ['another kind of file', () => ({ kubeconfig: file('just text') }), /is not a kubeconfig/],
  ['an empty file', () => ({ kubeconfig: file('') }), /No current context/],
  ['an unknown context', () => ({ kubeconfig: file(yaml), contexts: ['prod'] }), /no context "prod"/],
  [
    'an undefined cluster',
    () => ({ kubeconfig: file(stringify(config('a', { clusters: null }))) }),
    /cluster "a", which is not defined/,
  ],
  [
    'an undefined user',
    () => ({ kubeconfig: file(stringify(config('a', { users: [] }))) }),
    /user "a", who is not defined/,
  ],
  [
    'a bad address',
    () => ({ kubeconfig: file(stringify(config('a', { cluster: { server: '' } }))) }),
    /no valid server address/,
  ],
  [
    'a missing certificate',
    () => ({ kubeconfig: file(stringify(config('a', { user: { 'client-key': 'key.pem' } }))) }),
    /key.pem, which does not exist/,
  ],
])('names the cause and the next step for %s, and no secret', (_, options, cause) => {
  expect(() => loadConnections(options())).toThrow(
    expect.objectContaining({
      message: expect.stringMatching(cause),
      nextStep: expect.stringMatching(/--|npm run/),
    }),
  );
  expect(() => loadConnections(options())).not.toThrow(/secret-token/);
});
