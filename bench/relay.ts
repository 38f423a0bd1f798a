// The least that any server could do for many viewers: a plain watch, and one tiny frame to each for each batch of
// changes. It runs as a process of its own, and tells its parent its port.

import { createServer } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { constants, gzipSync } from 'node:zlib';
import { KubeClient } from '@/lib/kube/client';
import type { Resource } from '@/lib/kube/types';
import { Throttle } from '@/lib/model/common/throttle';
import { Frame } from '@/lib/views/live/frame';
import { bareWatch } from './observers';

// As long as Sluice merges changes.
const MERGE_MS = 40;

const [kubeconfig = '', resource = ''] = process.argv.slice(2);
const sockets: Socket[] = [];
let heard = 0;

const send = new Throttle(
  () => {
    const { deflated } = new Frame('delta', { heard });
    for (const socket of sockets) socket.write(deflated);
  },
  { gapMs: MERGE_MS },
);
await bareWatch(
  KubeClient.fromFile(kubeconfig),
  JSON.parse(resource) as Resource,
  new AbortController().signal,
  (count) => {
    if (count === heard) return;
    heard = count;
    send.request();
  },
);

const snapshot = gzipSync(new Frame('snapshot', {}).plain, { finishFlush: constants.Z_FULL_FLUSH });
const server = createServer(({ socket }, response) => {
  response.removeHeader('Transfer-Encoding');
  response.writeHead(200, { Connection: 'close', 'Content-Encoding': 'gzip' }).write(snapshot);
  sockets.push(socket);
});
server.listen(0, '127.0.0.1', () => process.send?.((server.address() as AddressInfo).port));
process.once('disconnect', () => process.exit());
