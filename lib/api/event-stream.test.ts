import { once } from 'node:events';
import { createServer, get, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it } from 'vitest';
import { Frame } from '@/lib/views/frame';
import { EventStream } from './event-stream';

it('buffers little for a viewer that stops reading, and gives it a fresh snapshot when it reads again', async () => {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const asking = get({ host: '127.0.0.1', port: (server.address() as AddressInfo).port });
  const [request, response] = (await once(server, 'request')) as [IncomingMessage, ServerResponse];
  let version = 0;
  const stream = new EventStream(request, response);
  stream.follow('queues', { key: '', snapshot: () => new Frame('snapshot', { version }), close() {} });
  const [reader] = (await once(asking, 'response')) as [IncomingMessage];

  const change = new Frame('delta', { padding: 'x'.repeat(100_000) });
  for (; version < 2000; version++) stream.send(change);
  expect(response.writableLength).toBeLessThan(2 * 1024 * 1024);

  let text = '';
  reader.on('data', (chunk) => (text += chunk));
  await expect
    .poll(() => text.slice(-60), { timeout: 60_000 })
    .toMatch(/event: snapshot\ndata: {"version":2000}\n\n$/);
  stream.end();
  server.close();
  server.closeAllConnections();
});
