import { expect, it } from 'vitest';
import { urlPrefix, withoutPrefix } from './url-prefix';

it.each([
  [undefined, ''],
  ['https://example.com', ''],
  ['https://example.com/', ''],
  ['https://example.com/sluice/', '/sluice'],
  ['https://example.com:8443/tools/batch_v1.2~x//', '/tools/batch_v1.2~x'],
])('the prefix of %s is "%s"', (url, prefix) => {
  expect(urlPrefix(url)).toBe(prefix);
});

it.each(['/a b', '/a//b', "/it's", '/$&', '/:name', '/café'])('refuses to serve under %s', (path) => {
  expect(() => urlPrefix(`https://example.com${path}`)).toThrow('the path of --public-url');
});

it.each([
  ['/sluice', '/'],
  ['/sluice/', '/'],
  ['/sluice?q=a', '/?q=a'],
  ['/sluice/api/v1/queues', '/api/v1/queues'],
  ['/sluice/sluice', '/sluice'],
  ['/healthz', '/healthz'],
  ['/sluices', '/sluices'],
])('under /sluice, %s asks for %s', (target, expected) => {
  expect(withoutPrefix(target, '/sluice')).toBe(expected);
});
