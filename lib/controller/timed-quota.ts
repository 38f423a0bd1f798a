import { localViewer } from '@/lib/auth/local';
import type { Cluster, RaisedConcern } from '@/lib/cluster/cluster';
import { toProblem } from '@/lib/kube/problem';
import { backoffMs } from '@/lib/model/common/backoff';
import { pause } from '@/lib/model/common/clock';
import { remembered } from '@/lib/model/common/intern';
import { sentence } from '@/lib/model/common/words';
import type { TimedChange } from '@/lib/model/quota/terms';
import { QUOTA_CONSENTS } from '@/lib/model/quota/vocabulary';
import type { Engine } from '@/lib/operations/engine';
import { carryOut } from '@/lib/operations/quota';
import { draftExpiry } from '@/lib/operations/quota/put-back';
import { paths } from '@/lib/paths';
import { UNKNOWN_USER } from '@/lib/stops/history/events';

/** The timed changes of one scheduler that one person set to end together, such as both sides of a move. */
interface Expiry extends Pick<TimedChange, 'until' | 'by' | 'reason'> {
  /** The first of its queues. */
  queue: string;
}

const RETRIES = { firstMs: 1_000, maxMs: 300_000 };
const LONGEST_REST_MS = 60_000;
const FOLLOWER_REST_MS = 1_000;
const WAIT_SECONDS = 30;

/** Puts timed changes of quota back, as Sluice's own account. All that it goes by is on the queues. */
export class TimedQuotaReconciler {
  private readonly viewer = localViewer();
  private readonly failures = new Map<string, { count: number; retryAt: number; concern: RaisedConcern }>();

  constructor(
    private readonly cluster: Cluster,
    private readonly engine: Engine,
    private readonly leads: () => boolean,
  ) {}

  async run(signal: AbortSignal): Promise<void> {
    const { cluster, failures } = this;
    const revision = (): number =>
      cluster.sources.reduce((sum, { driver }) => sum + driver.editor.specs.revision, 0);
    while (!signal.aborted) {
      const [seen, expiries] = [revision(), this.expiries()];
      const dueAt = ([key, { until }]: [string, Expiry]): number =>
        failures.get(key)?.retryAt ?? Date.parse(until);
      for (const key of failures.keys()) if (!expiries.has(key) || !this.leads()) failures.delete(key);
      cluster.setConcerns(
        'timed quota',
        [...failures.values()].map(({ concern }) => concern),
      );
      const [next] = [...expiries].sort((a, b) => dueAt(a) - dueAt(b));
      const rest = Math.min(LONGEST_REST_MS, next ? dueAt(next) - cluster.clock.now() : Infinity);
      if (!next || rest > 0) await cluster.until(() => revision() !== seen, rest, signal);
      else if (!this.leads() || !(await this.putBack(...next, signal)))
        await pause(cluster.clock, FOLLOWER_REST_MS, signal);
    }
  }

  private expiries(): Map<string, Expiry> {
    const expiries = new Map<string, Expiry>();
    for (const { scheduler, driver } of this.cluster.sources)
      for (const [id, changes] of driver.editor.specs.timed)
        for (const { until, by, reason } of changes)
          remembered(expiries, `${scheduler.name} ${until} ${by}`, () => ({ until, by, reason, queue: id }));
    return expiries;
  }

  /** Resolves to whether anything was written. */
  private async putBack(
    key: string,
    { until, by = UNKNOWN_USER, reason, queue }: Expiry,
    signal: AbortSignal,
  ): Promise<boolean> {
    const { cluster, viewer, failures } = this;
    try {
      const context = { cluster, readOnly: false, access: await viewer.accessTo(cluster) };
      const asker = { context, viewer, via: 'timer' };
      const order = { user: by, reason, consent: [...QUOTA_CONSENTS], waitSeconds: WAIT_SECONDS };
      const { outcome } = await carryOut(
        this.engine,
        asker,
        await draftExpiry(asker, queue, until),
        order,
        signal,
      );
      failures.delete(key);
      return outcome !== 'unchanged';
    } catch (error) {
      const [count, cause] = [failures.get(key)?.count ?? 0, toProblem(error).message];
      cluster.logger.warn({ cluster: cluster.name, queue, cause }, 'could not put timed quota back');
      const concern = {
        code: 'timedQuotaOverdue' as const,
        title: 'Quota not put back',
        message: `${sentence(cause)} Sluice keeps trying.`,
        queue,
        since: until,
        link: paths.schedule(),
      };
      failures.set(key, {
        count: count + 1,
        retryAt: cluster.clock.now() + backoffMs(RETRIES, count),
        concern,
      });
      return false;
    }
  }
}
