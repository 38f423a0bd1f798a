import { setTimeout as sleep } from 'node:timers/promises';
import { KubeClient } from '@/lib/kube/client';
import { KUEUE } from '@/sandbox/kueue/objects';
import { waitFor } from '@/sandbox/support/wait';
import { startFaultProxy } from '@/test/support/fault-proxy';
import { type Sluice, startSluice } from '@/test/support/sluice';
import { measureBrowser } from './browser';
import { cpuPerChange, lagOf, loneChanges, type Observers, writeFor } from './changes';
import { median, memoryOf, type Report, timed } from './figures';
import type { Change, Load } from './load';
import { bareList, bareWatch, longestBlock, Viewer } from './observers';
import { measurePeer } from './peer';
import { replay } from './replay';
import { PER_QUEUE, queueName } from './shapes';
import { TARGETS } from './targets';

const VIEWERS = 500;
const FLOOD = 20_000;

/** The measurements on one load. Each method reports its own figures. */
export class Run {
  private readonly label: string;
  private readonly ending = new AbortController();
  private sluice!: Sluice;
  private heardAt = new Map<string, number>();
  private loneDelay = NaN;
  /** For comparing two sizes. */
  readonly scale = { cpu: NaN, memory: NaN };

  constructor(
    private readonly load: Load,
    private readonly report: Report,
    private readonly nodeFlags: string[],
  ) {
    this.label = `${load.shape.name} ${load.workloads.toLocaleString('en-US')}`;
  }

  async start(): Promise<void> {
    const { plane, shape } = this.load;
    await bareList(plane.kube, shape.resources);
    const bare = await bareList(plane.kube, shape.resources);
    const ready = await timed(() => this.serve(plane.kubeconfig));
    this.add('Start to ready', ready / bare, 'start', { '# s': ready / 1000, 'bare # s': bare / 1000 });
    this.heardAt = await bareWatch(plane.kube, shape.changing, this.ending.signal);
  }

  async quiet(): Promise<void> {
    const observers = await this.observe();
    this.scale.cpu = await cpuPerChange(observers, this.sluice.pid);
    const { sluice, bare, bytes } = await loneChanges(observers);
    this.loneDelay = sluice;
    this.add('Lone change, median', sluice / bare, 'loneChange', { '# ms': sluice, 'bare # ms': bare });
    this.add('Bytes per change', bytes, 'bytesPerChange');
    observers.viewer.close();
    this.scale.memory = memoryOf(this.sluice.pid, 'VmHWM');

    const newcomer = await Viewer.open(this.sluice.url);
    const queues = (await this.sluice.api.queues()).queues.length;
    this.add('First view', newcomer.wireBytes / 1000, 'firstView', { '# queues': queues });
    newcomer.close();
  }

  async crowd(): Promise<void> {
    await this.withCrowd('as fast as the API server writes', () => writeFor(this.load, 10));
  }

  async blocking(): Promise<void> {
    const { api, url } = this.sluice;
    const queries = [
      { q: 'train-7' },
      { sort: 'name' },
      { sort: '-priority', state: 'pending' },
      { q: 'team', sort: '-createdAt' },
    ];
    const search = async (): Promise<void> => {
      for (const query of queries) await api.workloads(query);
    };
    this.add('Others blocked by a search or sort', await longestBlock(url, search), 'blocking');
    const queues = Array.from({ length: this.load.queues }, (_, queue) => this.load.shape.queueId(queue));
    const preview = async (): Promise<void> => {
      const replies = [
        await api.act(this.load.shape.widestQueueId, { action: 'drain', dryRun: true }),
        await api.post('/api/v1/batches', { action: 'drain', dryRun: true, queues }),
      ];
      for (const { status, body } of replies) if (status !== 200) throw new Error(body.detail);
    };
    this.add('Others blocked by a preview of every queue', await longestBlock(url, preview), 'blocking');
  }

  async browser(): Promise<void> {
    const { longestTask, nodes, heapBefore, heapAfter, scriptBytes } = await measureBrowser(
      this.sluice.url,
      () => writeFor(this.load, 8),
    );
    this.add('Browser, longest task (those under 50 ms read 0)', longestTask, 'browserTask');
    this.add('Browser, DOM', nodes, 'browserNodes');
    this.add('Browser, heap growth', heapAfter / heapBefore, 'browserHeapGrowth', { '# MB': heapAfter });
    this.add('Browser, first-load script', scriptBytes / 1000, 'firstLoadScript');
  }

  async memory(peerProgram: string | undefined): Promise<void> {
    const peak = memoryOf(this.sluice.pid, 'VmHWM');
    this.add('Peak memory', peak, 'memory');
    if (!peerProgram) return;
    const peer = await measurePeer(peerProgram, this.load);
    this.add('Peak memory', peak / peer.memory, 'memoryToPeer', { 'KueueViz # MB': peer.memory });
    this.add('Lone change, median', this.loneDelay / peer.delay, 'loneChangeToPeer', {
      'KueueViz # ms': peer.delay,
    });
  }

  /** Changes go back and forth, so that the cluster stays the same size. */
  async soak(seconds: number): Promise<void> {
    const viewers = await Promise.all(Array.from({ length: 10 }, () => Viewer.open(this.sluice.url)));
    const samples: number[] = [];
    for (const end = performance.now() + seconds * 1000; performance.now() < end;) {
      for (const change of await writeFor(this.load, 2.5, 20))
        await Promise.all([this.load.write(change, true), sleep(50)]);
      await this.sluice.api.workloads({ sort: 'name' });
      samples.push(memoryOf(this.sluice.pid, 'VmRSS'));
    }
    const third = Math.ceil(samples.length / 3);
    const [middle, last] = [median(samples.slice(third, -third)), median(samples.slice(-third))];
    this.add(`Memory in the last third of ${seconds} s, to the middle third`, last / middle, 'soakGrowth', {
      '# MB': last,
      'first third # MB': median(samples.slice(0, third)),
    });
    for (const viewer of viewers) viewer.close();
  }

  async flood(): Promise<void> {
    const { plane, queues, shape } = this.load;
    const [holds, patches]: [number[], number[]] = [[], []];
    let flooding = true;
    const flood = this.load
      .addWork(PER_QUEUE, PER_QUEUE + Math.ceil(FLOOD / queues))
      .finally(() => (flooding = false));
    for (let queue = 0; flooding && queue < queues; queue += 2) {
      await sleep(200);
      patches.push(
        await timed(() =>
          plane.kube.patch(KUEUE.clusterQueues, { name: queueName(queue) }, { spec: { stopPolicy: 'Hold' } }),
        ),
      );
      holds.push(
        await timed(async () => {
          const { status, body } = await this.sluice.api.act(shape.queueId(queue + 1), { action: 'hold' });
          if (status !== 202) throw new Error(body.detail);
        }),
      );
    }
    await flood;
    const [hold, patch] = [median(holds), median(patches)];
    this.add('Hold during a flood, median', hold / (2 * patch + 100), 'holdInFlood', {
      '# ms': hold,
      'bare # ms': patch,
    });
  }

  /** What needs a hand on the watch. A second server is started behind a proxy, which the timings above were spared. */
  async behindProxy(): Promise<void> {
    const { plane, shape } = this.load;
    const proxy = await startFaultProxy(plane);
    const kubeconfig = proxy.kubeconfig('proxied', { token: plane.user('admin').token });
    await this.sluice.stop();
    await this.serve(kubeconfig);
    const isList = ({ pathname, searchParams }: URL): boolean =>
      shape.resources.some(({ plural }) => pathname.endsWith(plural)) && !searchParams.has('watch');
    const status = async (): Promise<string | undefined> =>
      (await this.sluice.api.workloads({ queue: shape.queueId(0), limit: 1 })).sources.find(
        ({ scheduler }) => scheduler === shape.name,
      )?.status;

    await waitFor('the watch', () => proxy.watches(shape.changing.plural).length);
    const relist = async (): Promise<void> => {
      proxy.requests.length = 0;
      for (const watch of proxy.watches(shape.changing.plural))
        watch.end('{"type":"ERROR","object":{"code":410}}\n');
      await waitFor('the relist', async () => proxy.requests.some(isList) && (await status()) === 'live');
    };
    this.add('Others blocked by a relist', await longestBlock(this.sluice.url, relist), 'blocking');

    const kube = KubeClient.fromFile(kubeconfig);
    const watching = new AbortController();
    this.heardAt = await bareWatch(kube, shape.changing, watching.signal);
    const watches = (): number => shape.resources.flatMap(({ plural }) => proxy.watches(plural)).length;
    await waitFor('the watches', () => watches() === shape.resources.length + 1);
    proxy.requests.length = 0;
    await this.withCrowd('1,000 a second, replayed', () => {
      const extra =
        proxy.requests.filter(isList).length + Math.max(0, watches() - shape.resources.length - 1);
      this.add(`Lists and watches for ${VIEWERS} more viewers`, extra, 'requestsPerViewer');
      return replay(this.load, proxy);
    });
    watching.abort();
    kube.close();
    proxy.stop();
  }

  async stop(): Promise<void> {
    this.ending.abort();
    await this.sluice?.stop();
    await this.load.plane.stop();
  }

  private async serve(kubeconfig: string): Promise<void> {
    this.sluice = await startSluice({ kubeconfig, pages: true, nodeFlags: this.nodeFlags });
  }

  private async observe(): Promise<Observers> {
    return { load: this.load, viewer: await Viewer.open(this.sluice.url, true), heardAt: this.heardAt };
  }

  private async withCrowd(rate: string, change: () => Promise<Change[]>): Promise<void> {
    const observers = await this.observe();
    const viewers = [observers.viewer];
    while (viewers.length < VIEWERS) viewers.push(await Viewer.open(this.sluice.url));
    for (const viewer of viewers) await viewer.catchUp();
    for (const { deltaTimes, deltas } of viewers) deltaTimes.length = deltas.length = 0;
    const changes = await change();
    const { p99, lost } = await lagOf(observers, viewers, changes);
    this.add(`${VIEWERS} viewers behind the bare watch, 99th percentile, ${rate}`, p99, 'behindUnderLoad', {
      '# changes': changes.length,
    });
    this.add(`Lost, ${rate}`, lost, 'lostUpdates');
    for (const viewer of viewers) viewer.close();
  }

  private add(
    measure: string,
    figure: number,
    target: keyof typeof TARGETS,
    from?: Record<string, number>,
  ): void {
    this.report.add(this.label, measure, figure, TARGETS[target], from);
  }
}
