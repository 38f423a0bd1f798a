// Follows the subscriptions, in one tab for all. That tab keeps a stream of its own while hidden, so however many
// are open, they take one more of the browser's six connections.

import type { QueueList } from '@/lib/model/queues/queue';
import { applyDelta, type QueuesDelta, viewName } from '@/lib/model/stream';
import type { JobStates } from '@/lib/model/workloads/job-states';
import { withPrefix } from '@/lib/paths';
import type { ServerEvent } from '../lines';
import { LiveStream } from '../live-stream';
import { drainNews, jobNews, type News } from './news';
import { onSubscriptionsChanged, subscriptionsKey } from './storage-key';
import { setSubscription, type Subscription, subscriptions } from './subscriptions';

const SETTLE_MS = 5_000;
const QUEUES = 'queues';

function show({ title, body, link }: NonNullable<News['notification']>): void {
  const notification = new Notification(title, { body, icon: withPrefix('/icon.svg') });
  notification.onclick = () => {
    // In a new tab, since this one may hold a dialog that is half filled in.
    window.open(withPrefix(link));
    notification.close();
  };
}

class Follower {
  private readonly stream = new LiveStream((event) => this.receive(event));
  private readonly watched = new Map<string, () => void>();
  private readonly settling = new Map<string, ReturnType<typeof setTimeout>>();
  private jobsView: string | undefined;
  private jobs: JobStates | undefined;
  private queues: QueueList | undefined;

  sync(): void {
    const all = subscriptions();
    const jobs = all.flatMap(({ kind, id }) => (kind === 'job' ? id : [])).sort();
    const jobsView = jobs.length > 0 ? viewName('job-states', { job: jobs.join() }) : undefined;
    // An earlier answer lacks the jobs that were added since, which would read as gone.
    if (jobsView !== this.jobsView) [this.jobsView, this.jobs] = [jobsView, undefined];
    const drains = all.some(({ kind }) => kind === 'drain');
    if (!drains) this.queues = undefined;
    const views = [jobsView ?? [], drains ? QUEUES : []].flat();
    for (const view of views) if (!this.watched.has(view)) this.watched.set(view, this.stream.watch(view));
    for (const [view, unwatch] of this.watched)
      if (!views.includes(view) && this.watched.delete(view)) unwatch();
  }

  private receive({ event, data }: ServerEvent): void {
    const answer = JSON.parse(data) as { view?: string };
    const snapshot = event === 'snapshot' ? answer : undefined;
    if (answer.view === QUEUES && this.watched.has(QUEUES))
      this.queues =
        event === 'delta'
          ? this.queues && applyDelta(this.queues, answer as QueuesDelta)
          : (snapshot as QueueList | undefined);
    else if (answer.view && answer.view === this.jobsView) this.jobs = snapshot as JobStates | undefined;
    // Another tab may have changed the list, and its event may still be on the way.
    this.sync();
    for (const subscription of subscriptions()) this.judge(subscription, false);
  }

  private newsOf(subscription: Subscription): News | undefined {
    if (subscription.kind === 'job') return this.jobs && jobNews(subscription, this.jobs);
    return this.queues && drainNews(subscription, this.queues);
  }

  private judge(subscription: Subscription, settled: boolean): void {
    const { id } = subscription;
    const news = this.newsOf(subscription);
    if (news?.tentative && !settled) {
      if (!this.settling.has(id))
        this.settling.set(
          id,
          setTimeout(() => this.settle(id), SETTLE_MS),
        );
      return;
    }
    clearTimeout(this.settling.get(id));
    this.settling.delete(id);
    if (!news) return;
    setSubscription(id, news.next);
    const quiet =
      subscription.kind === 'drain' && Date.now() < (subscription.quietUntil ?? 0) && !document.hidden;
    if (news.notification && !quiet) show(news.notification);
  }

  private settle(id: string): void {
    this.settling.delete(id);
    const subscription = subscriptions().find((one) => one.id === id);
    if (subscription && this.stream.connection.status === 'live') this.judge(subscription, true);
  }
}

let asked = false;

/** The tab that holds the lock follows. When it closes, the browser gives the lock to another. */
export function followSubscriptions(): void {
  if (asked) return;
  asked = true;
  void navigator.locks.request(subscriptionsKey(), () => {
    const follower = new Follower();
    onSubscriptionsChanged(() => follower.sync());
    follower.sync();
    return new Promise<never>(() => {});
  });
}
