import { setMaxListeners } from 'node:events';
import { FULL_ACCESS } from '@/lib/auth/local';
import { asTenant } from '@/lib/auth/rbac/access';
import type { Cluster } from '@/lib/cluster/cluster';
import { DAY_MS } from '@/lib/model/common/clock';
import { Throttle } from '@/lib/model/common/throttle';
import { isBehind } from '@/lib/model/vocabulary';
import type { ViewerContext } from '@/lib/viewer/context';
import { concernEvents } from './concerns';
import type { WebhookEvent } from './event';
import { Outbox } from './outbox';
import { Preemptions } from './preemptions';
import { SentEvents } from './sent-events';
import type { Webhook } from './settings';
import { type Delivery, readState, STATE_ANNOTATION, type WebhookState } from './state';
import { Windows } from './windows';

// On a busy cluster, looking for events takes at most 2% of the process's time.
const LOOK_THROTTLE = { gapMs: 1_000, timeShare: 0.02, maxRestMs: 10_000 };
/** For all webhooks together, as the Lease is written every few seconds. Past it, a successor repeats some. */
const STORED_HASHES = 4_000;

export interface NotifierOptions {
  webhooks: Webhook[];
  publicUrl: string | undefined;
  hideSharedQueues: boolean;
}

interface Channel {
  webhook: Webhook;
  /** The cluster as its readers may see it. */
  context: ViewerContext;
  sent: SentEvents;
  /** Kept until a stop changes or a window comes near. */
  windows: WebhookEvent[] | undefined;
  /** Kept while a source is behind, when all that is under way would look overdue. */
  concerns: WebhookEvent[];
  /** Set while this replica acts. */
  outbox: Outbox | undefined;
}

/** One cluster's webhooks. It looks for events only after a change or at a deadline, and only on the acting replica. */
export class Notifier {
  private readonly channels: Channel[];
  private readonly windows: Windows;
  private readonly preemptions: Preemptions;
  private readonly looks = new Throttle(() => this.look(), LOOK_THROTTLE);
  /** Set while this replica acts. */
  private term: AbortController | undefined;
  private stopped = false;
  private annotation: string | undefined;
  private cancelDeadline = (): void => {};

  constructor(
    readonly cluster: Cluster,
    private readonly options: NotifierOptions,
    private readonly leads: () => boolean,
  ) {
    const everything = { ...FULL_ACCESS, discloses: !options.hideSharedQueues };
    this.channels = options.webhooks.map((webhook) => {
      const access = webhook.namespaces ? asTenant(everything, webhook.namespaces) : FULL_ACCESS;
      const context = { cluster, access, readOnly: true };
      return {
        webhook,
        context,
        sent: new SentEvents(),
        windows: undefined,
        concerns: [],
        outbox: undefined,
      };
    });
    this.windows = new Windows(cluster);
    this.preemptions = new Preemptions(cluster);
    cluster.subscribe(({ stops }) => {
      if (stops) this.forgetWindows();
      this.followLeadership();
      if (this.term) this.looks.request();
    });
  }

  /** How each webhook fares, by the acting replica's word. */
  deliveries(): { webhook: Webhook; delivery: Delivery }[] {
    return this.channels.map(({ webhook, outbox }) => ({
      webhook,
      delivery: outbox?.delivery ?? this.storedState(webhook) ?? {},
    }));
  }

  /** To be written with the Lease. Nothing until this replica has taken over what is there. */
  annotations(): Record<string, string> {
    if (!this.term) return {};
    const share = Math.floor(STORED_HASHES / this.channels.length);
    const state = this.channels.map(({ webhook, sent, outbox }): WebhookState => ({
      name: webhook.name,
      ...outbox?.delivery,
      sent: sent.settled().slice(0, share),
    }));
    return { [STATE_ANNOTATION]: JSON.stringify(state) };
  }

  /** After each attempt to take or renew the Lease. */
  leaseRead(annotations: Record<string, string>): void {
    this.annotation = annotations[STATE_ANNOTATION];
    this.followLeadership();
  }

  stop(): void {
    this.stopped = true;
    this.stepDown();
  }

  private storedState({ name }: Webhook): WebhookState | undefined {
    return readState(this.annotation).find((state) => state.name === name);
  }

  private followLeadership(): void {
    const leads = this.leads() && !this.stopped;
    if (leads && !this.term) this.takeOver();
    else if (!leads && this.term) this.stepDown();
  }

  private takeOver(): void {
    const { clock, logger, name } = this.cluster;
    const { signal } = (this.term = new AbortController());
    setMaxListeners(0, signal);
    for (const channel of this.channels) {
      const { webhook, sent } = channel;
      const { deliveredAt, failing, lost, sent: hashes = [] } = this.storedState(webhook) ?? {};
      sent.adopt(hashes);
      channel.outbox = new Outbox({
        webhook,
        origin: { cluster: name, publicUrl: this.options.publicUrl },
        clock,
        logger,
        signal,
        leads: this.leads,
        delivery: { deliveredAt, failing, lost },
        settled: (events) => sent.settle(events),
      });
    }
    this.forgetWindows();
    this.looks.request();
  }

  private stepDown(): void {
    this.term?.abort();
    this.term = undefined;
    this.looks.cancel();
    this.cancelDeadline();
    for (const channel of this.channels) channel.outbox = undefined;
  }

  private forgetWindows(): void {
    for (const channel of this.channels) channel.windows = undefined;
  }

  private look(): void {
    const { cluster } = this;
    const live = !cluster.sources.some((source) => isBehind(source.describe().status));
    if (this.channels.some(({ windows }) => !windows)) this.setDeadline();
    for (const channel of this.channels) {
      const { webhook, context, sent, outbox } = channel;
      try {
        channel.windows ??= this.windows.events(context, webhook.leadTime);
        if (live) channel.concerns = concernEvents(context);
        const current = [...channel.windows, ...channel.concerns, ...this.preemptions.events(context)];
        const wanted = current.filter(({ type }) => webhook.events.includes(type));
        outbox?.add(sent.takeNew(wanted, cluster.clock.now()));
      } catch (error) {
        cluster.logger.error({ err: error, webhook: webhook.name }, "could not gather a webhook's events");
      }
    }
  }

  private setDeadline(): void {
    const { clock } = this.cluster;
    const next = Math.min(...this.channels.map(({ webhook }) => this.windows.nextNear(webhook.leadTime)));
    this.cancelDeadline();
    if (next === Infinity) return;
    // A timer cannot run for more than 24 days.
    this.cancelDeadline = clock.after(Math.min(next - clock.now(), DAY_MS), () => {
      this.forgetWindows();
      this.looks.request();
    });
  }
}
