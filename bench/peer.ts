import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { KUEUE } from '@/sandbox/kueue/objects';
import { freePort } from '@/sandbox/support/ports';
import { median, memoryOf, timed } from './figures';
import type { Load } from './load';
import { queueName } from './shapes';

const ORIGIN = 'http://localhost';
const CHANGES = 11;
const LOOPBACK_IN_HEX = ['0100007F', '00000000000000000000000001000000'];

/** The addresses that listen on `port`, as the kernel writes them. */
function listeners(port: number): string[] {
  const rows = ['tcp', 'tcp6'].flatMap((table) =>
    readFileSync(`/proc/net/${table}`, 'utf8').trim().split('\n').slice(1),
  );
  return rows
    .map((row) => row.trim().split(/[\s:]+/))
    .flatMap(([, address = '', hexPort = '', , , state]) =>
      state === '0A' && Number.parseInt(hexPort, 16) === port ? [address] : [],
    );
}

/** KueueViz on the same cluster: the delay of its quickest view, and its peak memory once its home view has loaded. */
export async function measurePeer(
  program: string,
  { plane }: Load,
): Promise<{ delay: number; memory: number }> {
  const port = await freePort();
  const env = {
    KUBECONFIG: plane.kubeconfig,
    KUEUEVIZ_PORT: String(port),
    GIN_MODE: 'release',
    KUEUEVIZ_ALLOWED_ORIGINS: ORIGIN,
  };
  const peer = await plane.workspace.run('kueueviz', program, [], env);
  const open = async (view: string): Promise<WebSocket> => {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/ws/${view}`, {
      origin: ORIGIN,
      maxPayload: 0,
      skipUTF8Validation: true,
    });
    await once(socket, 'message');
    return socket.on('error', () => {});
  };
  try {
    await peer.waitUntil('KueueViz to listen', async () => listeners(port).length > 0);
    if (listeners(port).some((address) => !LOOPBACK_IN_HEX.includes(address))) {
      throw new Error('This KueueViz listens on all interfaces. Bring a copy that is confined to loopback.');
    }
    const socket = await open('cluster-queues');
    const delays: number[] = [];
    // That view repeats each queue's status, so only a change to a ClusterQueue moves it.
    for (let change = 1; change <= CHANGES; change++) {
      await sleep(1000);
      const write = (): Promise<unknown> =>
        plane.kube.patch(
          KUEUE.clusterQueues,
          { name: queueName(0), subresource: 'status' },
          { status: { pendingWorkloads: change } },
        );
      delays.push(await timed(() => Promise.all([once(socket, 'message'), write()])));
    }
    socket.terminate();
    (await open('workloads/dashboard')).terminate();
    return { delay: median(delays), memory: memoryOf(peer.pid, 'VmHWM') };
  } finally {
    await peer.stop();
  }
}
