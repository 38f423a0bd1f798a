import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { generate } from 'selfsigned';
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

const { cert, private: key } = await generate([{ name: 'commonName', value: 'test' }], { keySize: 2048 });
const otherKey = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;
const base64 = (text: string | Buffer) => Buffer.from(text).toString('base64');
const CA = 'certificate-authority';
const WHOLE = { [CA]: cert, 'client-certificate': cert, 'client-key': key };

/** A valid kubeconfig with certificates, with one field overridden. It replaces its file or `-data` counterpart. */
function withField(field: string, value: unknown) {
  const sound = Object.entries(WHOLE).filter(([name]) => !field.startsWith(name));
  const all = [...sound.map(([name, pem]) => [`${name}-data`, base64(pem)]), [field, value]];
  const ofCluster = ([name]: unknown[]) => /^(certificate|insecure|proxy|tls)/.test(String(name));
  return config('a', {
    cluster: Object.fromEntries(all.filter(ofCluster)),
    user: Object.fromEntries(all.filter((entry) => !ofCluster(entry))),
  });
}

const DAMAGE = Object.entries(WHOLE).flatMap(([field, pem]): [string, string, unknown][] => [
  [`${field}-data`, 'is not base64', 'paste it here!'],
  [`${field}-data`, 'is not base64', base64(pem).replace(/.{64}/g, '$& ')],
  [`${field}-data`, 'has yet to be encoded', pem],
  [`${field}-data`, 'is not base64, or is cut short', base64(pem).slice(0, 401)],
  [`${field}-data`, 'cut short or altered', base64(pem).slice(0, 400)],
  [`${field}-data`, 'cut short or altered', base64(pem.replace(/\n.{64}/, ''))],
  [`${field}-data`, 'holds no PEM', base64(base64(pem))],
  [`${field}-data`, 'holds no PEM', base64(pem === key ? cert : key)],
  [`${field}-data`, 'is not a string', 1234],
  [field, 'which does not exist', 'gone.pem'],
  [field, 'which is a folder', folder],
  [field, 'which holds no PEM', file('<html>Sign in</html>')],
  [field, 'holds data, not a path', base64(pem)],
]);

it.each([
  ...DAMAGE,
  ['client-key-data', 'is not the key of', base64(otherKey.export({ type: 'sec1', format: 'pem' }))],
  [
    'client-key',
    'needs a passphrase',
    file(otherKey.export({ type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'word' })),
  ],
  ['client-key', 'which is empty', file('')],
  ['token', 'holds a line break', 'secret-\ntoken'],
  ['tokenFile', 'which does not exist', 'gone'],
  ['exec', 'has no command', { args: [] }],
  ['insecure-skip-tls-verify', 'must be true or false', 'true'],
  ['proxy-url', 'is not an http', 'proxy.test:3128'],
])('says that %s %s, and in which file, but only if it is in use', (field, fault, value) => {
  const damaged = file(stringify(withField(field, value)));
  const env = { KUBECONFIG: [file(stringify(config('b'))), damaged].join(path.delimiter) };
  const load = () => loadConnections({ env, contexts: ['a'] });
  expect(load).toThrow(`"a" of ${damaged}, ${field} `);
  expect(load).toThrow(fault);
  expect(load).not.toThrow(/secret-|[A-Za-z0-9+]{40}/);
  expect(loadConnections({ env })).toMatchObject([{ name: 'b' }]);
});

it('refuses a client certificate without its key', () => {
  const kubeconfig = file(stringify(withField('client-key-data', '')));
  expect(() => loadConnections({ kubeconfig })).toThrow('comes without client-key-data');
});

it.each([
  ['wrapped base64', `${CA}-data`, base64(cert).replace(/.{76}/g, '$&\n')],
  ['base64 wrapped on Windows', 'client-key-data', base64(key).replace(/.{64}/g, '$&\r\n')],
  ['an empty field', `${CA}-data`, ''],
  ['an empty file of authorities', CA, file('')],
  ['text around a certificate', CA, file(`subject=test\n${cert}\nend`)],
  ['a certificate and its key in one file', 'client-key', file(`${cert}\n${key}`)],
  ["YAML 1.1's yes", 'insecure-skip-tls-verify', 'yes'],
])('takes %s, as kubectl does', (_, field, value) => {
  expect(loadConnections({ kubeconfig: file(stringify(withField(field, value))) })).toHaveLength(1);
});

it('keeps the whole certificates of a bundle that has a damaged one', () => {
  const bundle = base64(`${cert.replace(/\n.{64}/, '')}\n${cert}`);
  const [connection] = loadConnections({ kubeconfig: file(stringify(withField(`${CA}-data`, bundle))) });
  const kept = Buffer.from(connection!.config.getCurrentCluster()!.caData!, 'base64').toString();
  expect(kept.replace(/\s/g, '')).toBe(cert.replace(/\s/g, ''));
});
