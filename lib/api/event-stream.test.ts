import { once } from 'node:events';
import { createServer, get, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { Frame } from '@/lib/views/live/frame';
import { EventStream } from './event-stream';

/** A stream whose viewer reads nothing until `read` is called. */
async function openStream(snapshot: () => object) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const asking = get({ host: '127.0.0.1', port: (server.address() as AddressInfo).port });
  const [, response] = (await once(server, 'request')) as [IncomingMessage, ServerResponse];
  const stream = new EventStream(response);
  stream.follow('queues', { key: '', snapshot: () => new Frame('snapshot', snapshot()), close() {} });
  const [reader] = (await once(asking, 'response')) as [IncomingMessage];
  onTestFinished(() => {
    stream.end();
    server.close();
    server.closeAllConnections();
  });
  let tail = '';
  const read = () => {
    reader.on('data', (chunk) => (tail = (tail + chunk).slice(-60)));
    return expect.poll(() => tail, { timeout: 60_000 });
  };
  return { stream, response, read };
}

it('buffers little for a viewer that stops reading, and gives it a fresh snapshot when it reads again', async () => {
  let version = 0;
  const { stream, response, read } = await openStream(() => ({ version }));
  const change = new Frame('delta', { padding: 'x'.repeat(100_000) });
  for (; version < 2000; version++) stream.send(change);
  expect(response.writableLength).toBeLessThan(2 * 1024 * 1024);
  await read().toMatch(/event: snapshot\ndata: {"version":2000}\n\n$/);
});

it('goes on with changes after a snapshot that is larger than the lag it allows', async () => {
  const { stream, response, read } = await openStream(() => ({ padding: 'x'.repeat(30_000_000) }));
  expect(response.writableLength).toBeGreaterThan(2 * 1024 * 1024);
  stream.send(new Frame('delta', { version: 1 }));
  await read().toMatch(/event: delta\ndata: {"version":1}\n\n$/);
});
