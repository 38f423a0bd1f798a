import { expect, it } from 'vitest';
import { webhooksIn } from '@/test/support/webhooks';
import { readWebhooks } from './settings';

const URL_LINE = 'url: https://hooks.example.com/SECRET';
const file = (...lines: string[]) =>
  `webhooks:\n  - name: ops\n${lines.map((line) => `    ${line}\n`).join('')}`;

it('reads a file as people type it', () => {
  const typed = file(
    URL_LINE,
    'format: Slack',
    'namespaces: Team-A, 2027',
    'events: [Budget]',
    'leadTime: 2 hours',
  );
  expect(webhooksIn(`\ufeff${typed.replaceAll('\n', '\r\n')}`)).toMatchObject([
    { format: 'slack', namespaces: ['team-a', '2027'], events: ['budget'], leadTime: 7_200_000 },
  ]);
});

it.each([
  [file(URL_LINE, 'format: slack', 'namespace: team-a'), 'webhooks[0] has no field "namespace"'],
  [file(URL_LINE, 'format: slack', 'namespaces:'), 'namespaces names nothing'],
  [file(URL_LINE, 'format: slack', 'namespaces: []'), 'namespaces names nothing'],
  [file(URL_LINE), 'format is missing'],
  [file(URL_LINE, 'format: https://hooks.example.com/SECRET'), 'must be one of slack, cloudevents'],
  [file(URL_LINE, 'format: slack', 'https://hooks.example.com/SECRET: x'), 'has an unknown field'],
  [file(URL_LINE, 'format: slack', 'leadTime: 90'), 'must be a duration'],
  [file('url: file:///SECRET', 'format: slack'), 'must be an http or https address'],
  [file('url: https://me:SECRET@example.com', 'format: slack'), 'must hold no password'],
  [
    file('url: "https://hooks.example.com/SECRET', 'format: slack'),
    'is not valid YAML: missing char on line',
  ],
  [file('url: *SECRET'), 'an alias'],
  ['https://hooks.example.com/SECRET', 'must be an object'],
])('refuses %j, and quotes no secret', (text, cause) => {
  expect(() => webhooksIn(text)).toThrow(cause);
  expect(() => webhooksIn(text)).not.toThrow('SECRET');
});

it('refuses an address in place of the file, and a server that never acts', () => {
  expect(() => readWebhooks({ webhooks: 'https://example.com/SECRET', readOnly: false })).toThrow(
    /^--webhooks takes the path of a file, and not an address.$/,
  );
  expect(() => readWebhooks({ webhooks: 'file', readOnly: true })).toThrow('--read-only has none');
});
