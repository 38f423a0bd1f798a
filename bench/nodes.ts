// Whether the heartbeats of a large cluster's nodes slow the stream, or show in it.

import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from 'd3-array';
import type { Capacity } from '@/lib/model/quota/capacity';
import { NODES } from '@/sandbox/kubernetes/types';
import { timestamp } from '@/sandbox/support/objects';
import { waitFor } from '@/sandbox/support/wait';
import type { Sluice } from '@/test/support/sluice';
import { loneChanges, observe, writeFor } from './changes';
import type { Load } from './load';
import { type Run, scoped } from './run';
import { untilSettled } from './server';
import { CREATED_AT, managedFields, metadata, type Stored } from './shapes';
import { TARGETS } from './targets';
import { Viewer } from './viewer';

const COUNT = 5_000;
// Each kubelet reports its status every five minutes, which makes 17 a second.
const PER_SECOND = 20;
const SILENT_SECONDS = 10;
const SIZE = { cpu: '96', memory: '768Gi', 'nvidia.com/gpu': '8', pods: '110' };

function conditions(lastHeartbeatTime: string): object[] {
  return ['MemoryPressure', 'DiskPressure', 'PIDPressure', 'Ready'].map((type) => ({
    type,
    status: type === 'Ready' ? 'True' : 'False',
    lastHeartbeatTime,
    lastTransitionTime: CREATED_AT,
  }));
}

function node(number: number): Stored {
  const name = `node-${number}`;
  const labels = { 'kubernetes.io/hostname': name, 'topology.kubernetes.io/zone': `zone-${number % 3}` };
  // The images that it holds are most of a real node's bytes.
  const images = Array.from({ length: 30 }, (_, image) => ({
    names: [`trainer-${image}@sha256:${'0'.repeat(64)}`, `trainer-${image}:1.4.2`],
    sizeBytes: 1e9,
  }));
  return [
    NODES,
    {
      apiVersion: 'v1',
      kind: 'Node',
      metadata: metadata('Node', name, number, { labels, managedFields: managedFields('kubelet', 'v1') }),
      status: { capacity: SIZE, allocatable: SIZE, conditions: conditions(CREATED_AT), images },
    },
  ];
}

async function beat({ plane }: Load, signal: AbortSignal): Promise<void> {
  for (let sent = 0, startedAt = performance.now(); !signal.aborted; sent++) {
    const address = { name: `node-${sent % COUNT}`, subresource: 'status' };
    await plane.kube.patch(NODES, address, { status: { conditions: conditions(timestamp()) } });
    await sleep(Math.max(0, startedAt + (sent * 1000) / PER_SECOND - performance.now()));
  }
}

export async function addNodes({ load }: Run, sluice: Sluice): Promise<void> {
  await load.storeEach(Array.from({ length: COUNT }, (_, number) => node(number)));
  await waitFor('Sluice to show the nodes', async () => {
    const { pools } = (await sluice.api.get<Capacity>('/api/v1/capacity')).body;
    return sum(pools, ({ nodes }) => nodes) >= COUNT;
  });
  // The lone changes without nodes come after as many, so the server's code is as warm.
  await writeFor(load, 15, 20);
}

export async function measureNodes(run: Run, sluice: Sluice): Promise<void> {
  const label = `${COUNT.toLocaleString('en-US')} nodes`;
  const measure = async (signal: AbortSignal): Promise<void> => {
    const views = ['queues', 'capacity'];
    const viewer = await Viewer.open(sluice.url, { views, keeps: true, signal });
    await sleep(SILENT_SECONDS * 1000);
    await viewer.catchUp();
    viewer.close();
    // Each view begins with a snapshot.
    run.add(
      `Events from the heartbeats of ${label}`,
      viewer.kept.length - views.length,
      TARGETS.heartbeatEvents,
    );
    const { sluice: delay, bare } = await loneChanges(await observe(run.load, sluice, signal));
    run.add(`Lone change with ${label}, median`, delay / bare, TARGETS.loneChange, {
      '# ms': delay,
      'bare # ms': bare,
    });
  };
  await untilSettled(sluice);
  await scoped((signal) => Promise.race([beat(run.load, signal), measure(signal)]));
}
