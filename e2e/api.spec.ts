// With pages, the API is answered by Next's route handler. The tests in test/ call it without Next.

import { request as httpRequest } from 'node:http';
import { readLines } from '@/lib/client/lines';
import { expect, test } from './support/fixtures';

test('answers through Next as it does with --api-only', async ({ sluice, team }) => {
  const { name } = await team.kueueQueue('a');
  const queue = `/api/v1/queues/clusterqueue:${name}`;
  await expect.poll(() => sluice.api.queue(`clusterqueue:${name}`)).toMatchObject({ state: 'open' });
  const large = JSON.stringify({ action: 'hold', reason: 'x'.repeat(3_000_000) });
  const cases: [string, string, string | undefined, number, string][] = [
    ['GET', `${queue}/`, undefined, 200, name],
    ['HEAD', queue, undefined, 200, ''],
    ['POST', `${queue}/actions`, '{"action":"hold","dryRun":true}', 200, '"preview"'],
    ['POST', `${queue}/actions`, '', 400, 'action'],
    ['POST', `${queue}/actions`, large, 413, '1024 KiB'],
    ['GET', '/api/v1/queues/%E0%A4%A', undefined, 400, 'escape'],
    ['PUT', '/api/v1/stops', '{}', 405, 'This route takes GET, POST.'],
    ['GET', '/api/', undefined, 404, 'no such route'],
    ['GET', '/api/v1/workloads.csv', undefined, 200, 'namespace'],
  ];
  for (const [method, path, body, status, words] of cases) {
    const response = await sluice.api.fetch(path, { method, body });
    const label = `${method} ${path}`;
    expect([response.status, await response.text()], label).toEqual([status, expect.stringContaining(words)]);
    expect(response.headers.get('cache-control'), label).toBe('no-store');
    expect(response.headers.get('x-content-type-options'), label).toBe('nosniff');
  }
  for (const path of ['/api/v1/openapi.json', '/api/v1/stream']) {
    const response = await sluice.api.fetch(path);
    expect(response.headers.get('content-encoding'), path).toBe('gzip');
    await response.body!.cancel();
  }

  const batch = await sluice.api.fetch('/api/v1/batches', {
    method: 'POST',
    headers: { Accept: 'application/x-ndjson' },
    body: JSON.stringify({ action: 'hold', queues: [`clusterqueue:${name}`], waitSeconds: 60 }),
  });
  const lines = [];
  for await (const line of readLines(batch)) lines.push(JSON.parse(line));
  expect(lines).toMatchObject([{ total: 1 }, { result: { outcome: 'done' } }, { answer: {} }]);
});

test("takes a proxy's word for one user, and refuses it for two", async ({ serve }) => {
  const { url } = await serve({ args: ['--auth=proxy', '--proxy-on-loopback', '--read-only'] });
  const statusFor = (users: string[]) =>
    new Promise((resolve, reject) => {
      httpRequest(`${url}/api/v1/session`, { headers: { 'X-Forwarded-User': users } }, (response) =>
        resolve(response.resume().statusCode),
      )
        .on('error', reject)
        .end();
    });
  expect([await statusFor(['ada']), await statusFor(['ada', 'bob'])]).toEqual([200, 403]);
});
