import { toProblem } from '@/lib/kube/problem';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import { Doubt, DOUBT_MESSAGE } from './doubt';
import { randomBytes } from 'node:crypto';
import type { Cluster } from '@/lib/cluster/cluster';
import type { RecordStatus } from '@/lib/cluster/queue-action';
import { isoTime, pause } from '@/lib/model/common/clock';
import { Problem, type ProblemCode } from '@/lib/model/common/problem';
import type { RecordPlan } from './change';

type Status = Partial<RecordStatus>;

// Beyond a stage's own timeout, for a slow API server and for clocks that differ.
const EXPIRY_MARGIN_MS = 60_000;
const HEARTBEAT_MS = 1_000;
const CUT_SHORT: ProblemCode[] = ['notReady', 'outcomeUnknown'];

export function uniqueSuffix(now: number): string {
  return now.toString(36) + randomBytes(3).toString('hex');
}

/** Keeps one QueueAction true, from before the first write to the end. Once it expires, it reads as interrupted. */
export class Recorder {
  /** While it stands, the record says that the outcome is not known. */
  readonly doubt: Doubt;
  private readonly ended = new AbortController();
  private saving = Promise.resolve();
  private saved = { progress: '', at: 0 };

  constructor(
    private readonly cluster: Pick<Cluster, 'actions' | 'clock'>,
    private readonly plan: RecordPlan,
    private readonly timeoutMs: number,
    private readonly progressOfWork: () => Status,
  ) {
    // The cluster cannot be told of a doubt, but this process can show it.
    this.doubt = new Doubt(cluster.clock, () => {
      if (this.ended.signal.aborted) return;
      cluster.actions.show({ ...(cluster.actions.get(plan.name) ?? this.initial()), ...this.progress() });
    });
  }

  /** Rejects if the record cannot be written. Nothing may be changed then. */
  async begin(): Promise<void> {
    const { actions, clock } = this.cluster;
    this.saved = { progress: JSON.stringify(this.progress()), at: clock.now() };
    await this.doubt.during(actions.add(this.initial())).catch((error: unknown) => {
      const { code, message } = toProblem(error);
      if (code === 'internal') throw error;
      throw new Problem(code, `Nothing was changed, because the action could not be recorded: ${message}`);
    });
    void this.keepAlive();
  }

  /** Saves the progress if it has changed, or if the record would otherwise expire. */
  heartbeat(): void {
    const progress = this.progress();
    const now = { progress: JSON.stringify(progress), at: this.cluster.clock.now() };
    if (now.progress === this.saved.progress && now.at - this.saved.at < EXPIRY_MARGIN_MS / 2) return;
    this.saved = now;
    void this.save({ ...progress, expiresAt: this.expiry() });
  }

  /** In order, so that a late heartbeat cannot overwrite the end. */
  save(status: Status): Promise<void> {
    return (this.saving = this.saving.then(() => this.cluster.actions.update(this.plan.name, status)));
  }

  /** For an action that changed nothing, or that the user had no right to. */
  async discard(): Promise<void> {
    this.ended.abort();
    await this.saving;
    const finishedAt = isoTime(this.cluster.clock.now());
    await this.cluster.actions
      .remove(this.plan.name)
      .catch(() => this.save({ phase: 'failed', message: 'Nothing was changed.', finishedAt }));
  }

  async finish(failure: Problem | undefined, more: Status = {}): Promise<void> {
    this.ended.abort();
    const finishedAt = isoTime(this.cluster.clock.now());
    await this.save({
      ...this.progress(),
      phase: !failure ? 'done' : CUT_SHORT.includes(failure.code) ? 'interrupted' : 'failed',
      message: failure?.message,
      code: failure?.code,
      finishedAt,
      ...more,
      ...(await this.plan.atEnd?.(failure)),
    });
  }

  private initial(): ActionRecord {
    const { name, spec } = this.plan;
    return { ...spec, steps: [], ...this.progress(), name, phase: 'running', expiresAt: this.expiry() };
  }

  private progress(): Status {
    const { stands } = this.doubt;
    return {
      ...this.progressOfWork(),
      code: stands ? 'outcomeUnknown' : undefined,
      message: stands ? DOUBT_MESSAGE : undefined,
    };
  }

  private async keepAlive(): Promise<void> {
    const { signal } = this.ended;
    for (;;) {
      await pause(this.cluster.clock, HEARTBEAT_MS, signal);
      await this.saving;
      if (signal.aborted) return;
      this.heartbeat();
    }
  }

  private expiry(): string {
    return isoTime(this.cluster.clock.now() + this.timeoutMs + EXPIRY_MARGIN_MS);
  }
}
