import { randomBytes } from 'node:crypto';
import type { Cluster } from '@/lib/cluster/cluster';
import type { SchedulerSource } from '@/lib/cluster/source';
import type { ActionRecord } from '@/lib/model/action-record';
import { isoTime } from '@/lib/model/clock';
import type { Problem } from '@/lib/model/problem';
import { namePart } from '@/lib/model/queue-id';
import type { QueueRecord } from '@/lib/model/records';
import type { Stage } from '@/lib/schedulers/plan';
import { setsClosed, setsStop } from '@/lib/schedulers/shared/stops';
import type { Execution } from './execution';
import { countsOf } from './impact';
import type { Prepared } from './prepare';

export interface Origin {
  user: string;
  via: string;
  batch?: string | undefined;
  stop?: string | undefined;
}

// Beyond a stage's own patience, for a slow API server and for clocks that differ.
const EXPIRY_MARGIN_MS = 60_000;
const HEARTBEAT_MS = 1_000;

export function uniqueSuffix(now: number): string {
  return now.toString(36) + randomBytes(3).toString('hex');
}

function recordName(action: string, queue: QueueRecord, now: number): string {
  return `${action}-${namePart(queue.name)}-${uniqueSuffix(now)}`;
}

/** Keeps one action's record true, from before its first step to its end. */
export class Recording {
  readonly name: string;
  private readonly cluster: Cluster;
  private stopping: string[] = [];
  private saving = Promise.resolve();
  private lastBeatAt = 0;

  constructor(
    private readonly prepared: Prepared,
    private readonly patienceMs: number,
  ) {
    this.cluster = prepared.located.cluster;
    this.name = recordName(prepared.intent.action, prepared.located.queue, this.cluster.clock.now());
  }

  begin(origin: Origin): Promise<void> {
    const { located, intent, plan, own, impact } = this.prepared;
    const now = this.cluster.clock.now();
    // Records are ordered by this time, which must hold even where the clock stands still or differs.
    const latest = Date.parse(this.cluster.actions.ofQueue(located.queue.uid)[0]?.requestedAt ?? '') || 0;
    return this.cluster.actions.add({
      ...origin,
      name: this.name,
      queue: located.queue.id,
      queueUid: located.queue.uid,
      action: intent.action,
      reason: intent.reason,
      requestedAt: isoTime(Math.max(now, latest + 1)),
      ifBusy: intent.action === 'delete' ? intent.ifBusy : undefined,
      before: own,
      after: plan.target,
      impact: impact ? countsOf(impact) : undefined,
      takenAlong: plan.takenAlong?.length ? plan.takenAlong : undefined,
      phase: 'running',
      steps: [],
      expiresAt: this.expiry(),
    });
  }

  /** Work is noted before it is stopped, so that a crash cannot leave it stopped and forgotten. */
  async beforeStage({ writes }: Stage): Promise<void> {
    const uids = writes.flatMap(({ stops }) => stops ?? []);
    if (uids.length === 0) return;
    this.stopping = [...new Set([...this.stopping, ...uids])];
    await this.save({ stoppedWork: this.stopping });
  }

  progress({ steps }: Execution): void {
    const now = this.cluster.clock.now();
    const known = this.cluster.actions.get(this.name)?.steps.length;
    if (known === steps.length && now - this.lastBeatAt < HEARTBEAT_MS) return;
    this.lastBeatAt = now;
    void this.save({ steps: [...steps], expiresAt: this.expiry() });
  }

  /** For an action that turned out to change nothing, or that the user had no right to. */
  async discard(): Promise<void> {
    await this.saving;
    await this.cluster.actions
      .remove(this.name)
      .catch(() => this.save({ phase: 'failed', message: 'Nothing was changed.' }));
  }

  async finish({ steps, sent }: Execution, problem?: Problem): Promise<void> {
    const { located, plan } = this.prepared;
    const { source } = located;
    const finishedAt = isoTime(this.cluster.clock.now());
    const current = source.store.queue(located.queue.id);
    const queue = current?.uid === located.queue.uid ? current : undefined;
    const earlier = this.cluster.actions
      .ofQueue(located.queue.uid)
      .filter(({ phase }) => phase !== 'running');
    const superseded = (record: ActionRecord): boolean =>
      !problem && setsStop(record) && record.after.stop !== plan.target.stop;
    const own = this.cluster.actions.get(this.name);
    await Promise.all([
      ...earlier
        .filter((record) => !record.endedAt && (superseded(record) || hasLapsed(source, queue, record)))
        .map(({ name }) => this.cluster.actions.update(name, { endedAt: finishedAt })),
      ...(problem ? [] : (plan.restores ?? [])).map((name) =>
        this.cluster.actions.update(name, { restoredAt: finishedAt }),
      ),
    ]);
    await this.save({
      phase: !problem ? 'done' : problem.code === 'notReady' ? 'interrupted' : 'failed',
      message: problem?.message,
      code: problem?.code,
      steps,
      finishedAt,
      stamp: queue && source.driver.stamp?.(queue),
      queueVersion: queue?.resourceVersion,
      ...(this.stopping.length > 0 && { stoppedWork: [...sent].flatMap(({ write }) => write.stops ?? []) }),
      ...(own && hasLapsed(source, queue, own) && { endedAt: finishedAt }),
    });
  }

  private expiry(): string {
    return isoTime(this.cluster.clock.now() + this.patienceMs + EXPIRY_MARGIN_MS);
  }

  /** In order, so that a late heartbeat cannot overwrite the end. */
  private save(status: Parameters<Cluster['actions']['update']>[1]): Promise<void> {
    return (this.saving = this.saving.then(() => this.cluster.actions.update(this.name, status)));
  }
}

/** Whether the record set a stop that is no longer on its queue. */
export function hasLapsed(
  source: SchedulerSource,
  queue: QueueRecord | undefined,
  record: ActionRecord,
): boolean {
  return (setsStop(record) || setsClosed(record)) && !(queue && source.driver.stands(queue, record));
}
