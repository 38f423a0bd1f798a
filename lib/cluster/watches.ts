import type { KubeClient } from '@/lib/kube/client';
import { messageOf } from '@/lib/kube/errors';
import { type FallbackStatus, reflectOrFallBack } from '@/lib/kube/fallback';
import { type KubeObject, qualifiedName, type ResourceFamily } from '@/lib/kube/types';
import { pause } from '@/lib/model/common/clock';
import type { Logger } from '@/lib/model/common/logger';
import type { Source } from '@/lib/model/common/schemas';
import type { Driver } from '@/lib/schedulers/scheduler';
import { essential, type FeedState, hasData, type Reach, reachOf, verdictOf } from './feeds';

export interface WatchContext {
  cluster: string;
  client: KubeClient;
  logger: Logger;
  signal: AbortSignal;
  /** Where to watch when the whole cluster is forbidden. */
  namespaces: readonly string[];
  /** Asks for the collected changes to be published soon. */
  changed(): void;
}

const INSPECT_AGAIN_MS = { found: 60_000, notFound: 2_000 };

/** Runs one scheduler's watches, and reports how complete and current their data is. */
export class Watches {
  private readonly all: FeedState[];
  /** Worked out when a feed's status changes, since every row of every view asks. */
  private reach: Reach;
  private extras: 'unstarted' | 'inspecting' | 'inspected' = 'unstarted';

  constructor(
    private readonly driver: Pick<Driver, 'feeds' | 'inspect'>,
    private readonly context: WatchContext & { touchAll(): void },
  ) {
    const since = context.client.clock.now();
    this.all = driver.feeds.map((feed) => ({ feed, state: { status: 'connecting', since } }));
    this.reach = reachOf(this.all);
  }

  /** Whether the records hold all the work, and are up to date. */
  get workIsCertain(): boolean {
    return this.reach.workIsCertain;
  }

  /** Each feed has been listed, or found absent or forbidden. */
  get settled(): boolean {
    return this.extras !== 'inspecting' && this.started.every(({ state }) => state.status !== 'connecting');
  }

  /** Some first list is under way, and has not failed. */
  get listing(): boolean {
    return this.started.some(({ state }) => state.status === 'connecting' && !state.message);
  }

  get failing(): boolean {
    return essential(this.all).some(({ state }) => state.status === 'connecting' && state.message);
  }

  get absent(): boolean {
    return this.all.every(({ feed, state }) => feed.role !== 'queues' || state.status === 'absent');
  }

  /** Only when this is true does a queue's absence from the records mean that it does not exist. */
  get knowsAllQueues(): boolean {
    return this.all.every((one) => {
      const counts = one.feed.role === 'queues' || (one.feed.moreQueues && one.state.status !== 'absent');
      return !counts || (hasData(one) && !one.state.namespaces);
    });
  }

  /** Whether all work is submitted to a queue that lies in its own namespace. */
  get submitsInNamespaces(): boolean {
    return this.all.some(({ feed }) => feed.role === 'queues' && feed.namespaced);
  }

  /** Whether work can be counted at all, and whether all of it can. */
  get coverage(): Reach['coverage'] {
    return this.reach.coverage;
  }

  /** The namespaces that are watched because the whole cluster is forbidden, if it is. */
  get fallback(): string[] | undefined {
    return this.reach.fallback;
  }

  get workFamily(): ResourceFamily | undefined {
    return this.all.find(({ feed }) => feed.role === 'work')?.feed.family;
  }

  /** Whether there are counts, and they are up to date. */
  get countsAreCurrent(): boolean {
    return this.reach.countsAreCurrent;
  }

  /** Whether all the work of that namespace, or of the whole cluster, can be counted. */
  covers(namespace: string | undefined): boolean {
    const reaches = (one: FeedState): boolean =>
      one.feed.role === 'queues' ||
      (hasData(one) && (one.state.namespaces?.includes(namespace ?? '') ?? true));
    return this.coverage === 'all' || (namespace !== undefined && essential(this.all).every(reaches));
  }

  /** The resource of the scheduler's namespaced queues, or of its cluster-scoped ones. */
  queueFamily(namespaced: boolean): ResourceFamily | undefined {
    return this.all.find(
      (one) =>
        (one.feed.role === 'queues' || (one.feed.moreQueues && hasData(one))) &&
        Boolean(one.feed.namespaced) === namespaced,
    )?.feed.family;
  }

  statusOf(family: ResourceFamily): FallbackStatus {
    return this.all.find(({ feed }) => feed.family === family)?.state ?? { status: 'absent', since: 0 };
  }

  describe(title: string): Pick<Source, 'status' | 'since' | 'message' | 'namespaces' | 'resources'> {
    return {
      ...verdictOf(title, this.all),
      namespaces: this.fallback,
      resources: this.all
        .filter(({ feed }) => feed.role !== 'extra')
        .map(({ feed, state }) => ({ resource: qualifiedName(feed.family), status: state.status })),
    };
  }

  start(): void {
    for (const one of this.all) if (one.feed.role !== 'extra') this.watch(one);
  }

  private get started(): FeedState[] {
    return this.all.filter(({ feed }) => feed.role !== 'extra' || this.extras !== 'unstarted');
  }

  private watch(one: FeedState): void {
    const { client, signal, logger } = this.context;
    const { feed } = one;
    const about = { cluster: this.context.cluster, resource: qualifiedName(feed.family) };
    const upsert = (object: KubeObject, key: string): void => {
      try {
        feed.upsert(object, key);
      } catch (error) {
        logger.error(
          { ...about, object: key, cause: messageOf(error) },
          'skipped an object that cannot be read',
        );
      }
    };
    const status = (state: FeedState['state']): void => {
      one.state = state;
      this.reach = reachOf(this.all);
      const troubled = feed.role !== 'extra' && state.message && state.status !== 'absent';
      logger[troubled ? 'warn' : 'debug'](
        { ...about, status: state.status, cause: state.message },
        'watch status changed',
      );
      if (feed.role !== 'extra' && state.status === 'live') this.startExtras();
      this.context.touchAll();
    };
    const namespaced = feed.namespaced ?? (feed.role === 'work' || feed.role === 'moreWork');
    void reflectOrFallBack(
      {
        client,
        signal,
        family: feed.family,
        labelSelector: feed.labelSelector,
        fieldSelector: feed.fieldSelector,
        sink: { upsert, status, remove: (key) => feed.remove(key) },
      },
      namespaced ? this.context.namespaces : [],
    );
  }

  private startExtras(): void {
    if (this.extras !== 'unstarted') return;
    this.extras = 'inspecting';
    for (const one of this.all) if (one.feed.role === 'extra') this.watch(one);
    void this.keepInspecting();
  }

  private async keepInspecting(): Promise<void> {
    const { client, signal } = this.context;
    for (let misses = 0; !signal.aborted;) {
      const found = (await this.driver.inspect?.().catch(() => false)) ?? true;
      if (this.extras === 'inspecting') this.context.changed();
      this.extras = 'inspected';
      if (!this.driver.inspect) return;
      misses = found ? 0 : misses + 1;
      await pause(
        client.clock,
        Math.min(INSPECT_AGAIN_MS.found, found ? Infinity : INSPECT_AGAIN_MS.notFound * misses),
        signal,
      );
    }
  }
}
