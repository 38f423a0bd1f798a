import type { Cluster } from '@/lib/cluster/cluster';
import type { SchedulerSource } from '@/lib/cluster/source';
import { MINUTE_MS } from '@/lib/model/common/clock';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { inScope, shownAs, type WorkRecord } from '@/lib/model/records';
import { paths } from '@/lib/paths';
import type { ViewerContext } from '@/lib/viewer/context';
import { findWork } from '@/lib/viewer/find-work';
import type { WebhookEvent } from './event';

/** Long enough for another replica to take over, or for a restart. */
const RECENT_MS = 5 * MINUTE_MS;

interface Preempted {
  source: SchedulerSource;
  work: WorkRecord;
  at: string;
  cause: string;
  by: string | undefined;
}

function identify(work: WorkRecord): Pick<WorkRecord, 'uid' | 'kind' | 'namespace' | 'name' | 'queue'> {
  const { kind, name } = shownAs(work);
  return { uid: work.uid, kind, namespace: work.namespace, name, queue: work.queue };
}

function nameOf(work: WorkRecord): string {
  const { kind, name } = shownAs(work);
  return `${kind} ${work.namespace}/${name}`;
}

/** The last minutes' preemptions, from the watch, so they need no ledger. */
export class Preemptions {
  private readonly recent = new Map<string, Preempted>();

  constructor(private readonly cluster: Cluster) {
    for (const source of cluster.sources)
      source.store.followWork((_before, work) => {
        const { at, preemption } = work?.lastRun?.eviction ?? {};
        if (!work || !at || !preemption || this.isOld(at)) return;
        this.prune();
        this.recent.set(`${work.uid} ${at}`, {
          source,
          work,
          at,
          cause: preemption.cause,
          by: preemption.by,
        });
      });
  }

  events(context: ViewerContext): WebhookEvent[] {
    this.prune();
    return [...this.recent].flatMap(([key, { source, work, at, cause, by }]) => {
      if (this.isOld(at) || !inScope(context.access.workScope(source), work.namespace)) return [];
      const preemptor = by ? findWork([context], by)?.work : undefined;
      return {
        type: 'preemption' as const,
        key,
        subject: `${work.namespace}/${shownAs(work).name}`,
        title: 'Work was preempted',
        message: `${nameOf(work)}, in ${queueLabel(work.queue)}, made room for ${preemptor ? nameOf(preemptor) : 'other work'}, due to ${cause}.`,
        link: paths.workload({ uid: work.uid, cluster: source.cluster }),
        details: { at, reason: cause, victim: identify(work), by: preemptor && identify(preemptor) },
      };
    });
  }

  private isOld(at: string): boolean {
    return this.cluster.clock.now() - Date.parse(at) > RECENT_MS;
  }

  /** The map is in the order of arrival, so the old ones are at its front. */
  private prune(): void {
    for (const [key, { at }] of this.recent) {
      if (!this.isOld(at)) return;
      this.recent.delete(key);
    }
  }
}
