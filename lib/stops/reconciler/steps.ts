import { localViewer } from '@/lib/auth/local';
import type { Cluster } from '@/lib/cluster/cluster';
import type { SourceRules } from '@/lib/cluster/source-parts';
import { toProblem } from '@/lib/kube/problem';
import { backoffMs } from '@/lib/model/common/backoff';
import { isoTime } from '@/lib/model/common/clock';
import type { ProblemCode } from '@/lib/model/common/problem';
import type { QueueRecord } from '@/lib/model/records';
import type { Engine } from '@/lib/operations/engine';
import { queueTarget } from '@/lib/operations/queues/planner';
import type { QueueRequest } from '@/lib/operations/queues/request';
import { UNKNOWN_USER } from '@/lib/stops/history/events';
import { actionAt, authorOfStep, type StopRecord } from '@/lib/stops/resource/record';
import { type Step, unfinishedStep, VIA_STOP } from './next-step';

export interface Move extends Step {
  source: SourceRules;
  queue: QueueRecord;
  /** The stop in whose name it is made. */
  stop: StopRecord;
}

interface Failure {
  action: string;
  message: string;
  count: number;
  /** The failure is probably temporary, so it is not reported yet. */
  passing: boolean;
  retryAt: number;
}

const CONCURRENT_STEPS = 24;
const RETRIES = { firstMs: 1_000, maxMs: 120_000 };
const RACES: readonly ProblemCode[] = [
  'changed',
  'inProgress',
  'busy',
  'workUnknown',
  'notReady',
  'replaced',
];
const RACES_FORGIVEN = 5;

/** Runs the actions that stops need. None of this state has to survive a restart. */
export class Steps {
  private readonly running = new Set<string>();
  private readonly failures = new Map<string, Failure>();
  /** By queue UID, the situation in which an action changed nothing, as for a queue that followed its parent. */
  private readonly needless = new Map<string, string>();

  constructor(
    private readonly cluster: Cluster,
    private readonly engine: Engine,
    private readonly ended: () => void,
  ) {}

  isRunning({ uid }: QueueRecord): boolean {
    return this.running.has(uid);
  }

  isNeedless(move: Move): boolean {
    return this.needless.get(move.queue.uid) === situationOf(move);
  }

  failureOf({ queue, action }: Move): Failure | undefined {
    const failure = this.failures.get(queue.uid);
    return failure?.action === action ? failure : undefined;
  }

  /** Forgets the queues that no stop covers any more. */
  keepOnly(uids: ReadonlySet<string>): void {
    for (const notes of [this.failures, this.needless])
      for (const uid of notes.keys()) if (!uids.has(uid)) notes.delete(uid);
  }

  /** Starts the move unless it has to wait. It waits for its ancestors, since a queue may follow its parent. */
  offer(move: Move): void {
    const { source, queue } = move;
    const waits =
      this.running.size >= CONCURRENT_STEPS ||
      (this.failureOf(move)?.retryAt ?? 0) > this.cluster.clock.now() ||
      [queue, ...source.store.ancestors(queue.id)].some((member) => this.isRunning(member));
    if (waits) return;
    this.running.add(queue.uid);
    void this.take(move)
      .then(
        () => this.failures.delete(queue.uid),
        (error: unknown) => this.noteFailure(move, error),
      )
      .finally(() => {
        this.running.delete(queue.uid);
        this.ended();
      });
  }

  private async take(move: Move): Promise<void> {
    const { actions, clock } = this.cluster;
    const situation = situationOf(move);
    const cutOff = unfinishedStep(move.source.schedulerState.actions(move.queue));
    const finishedAt = isoTime(clock.now());
    // This process holds the Lease but did not start the step, so the process that did is gone.
    if (cutOff?.phase === 'running')
      await actions.update(cutOff.name, {
        phase: 'interrupted',
        finishedAt,
        message: 'Sluice stopped before this action had finished.',
      });
    const attempt = await this.engine.start(await queueTarget(this.engine, await this.requestFor(move)));
    await attempt.settled;
    const { outcome, record } = await attempt.result(0);
    if (outcome !== 'unchanged' || record) return;
    this.needless.set(move.queue.uid, situation);
    if (cutOff?.action === move.action && cutOff.phase !== 'failed')
      await actions.update(cutOff.name, {
        phase: 'done',
        message: 'Sluice stopped during this action, but the queue needed no further change.',
      });
  }

  private async requestFor({ queue, stop, action, restoreTo }: Move): Promise<QueueRequest> {
    const { cluster } = this;
    const { name, endedBy, deleting, spec } = stop;
    const restores = action === 'restore';
    const deleted = deleting && !(Date.parse(spec.end ?? '') <= cluster.clock.now());
    const user = (restores && (endedBy ?? (deleted && UNKNOWN_USER))) || authorOfStep(stop, action);
    const viewer = { ...localViewer(), nameIn: async () => user };
    return {
      context: { cluster, access: await viewer.accessTo(cluster), readOnly: false },
      viewer,
      id: queue.id,
      uid: queue.uid,
      via: VIA_STOP,
      stop: name,
      intent: {
        action,
        restoreTo,
        reason: restores ? this.reasonBeneath(queue, restoreTo) : spec.reason,
        consent: spec.consent ?? [],
        ifBusy: 'refuse',
        forStop: true,
      },
    };
  }

  /** A hold that is restored after a drain keeps its original reason. */
  private reasonBeneath(queue: QueueRecord, goal: Step['restoreTo']): string | undefined {
    if (goal?.stop !== 'hold') return undefined;
    const { stops, actions, clock } = this.cluster;
    const holder = stops.covering(queue).find((stop) => actionAt(stop, clock.now()) === 'hold');
    return (holder?.spec ?? actions.ofQueue(queue.uid).find(({ action, stop }) => action === 'hold' && !stop))
      ?.reason;
  }

  private noteFailure(move: Move, error: unknown): void {
    const { clock, logger, name } = this.cluster;
    const { code, message } = toProblem(error);
    const earlier = this.failureOf(move);
    const count = (earlier?.count ?? 0) + 1;
    if (earlier?.message !== message) {
      const about = { cluster: name, stop: move.stop.name, queue: move.queue.id, action: move.action };
      logger.warn(
        { ...about, ...(code === 'internal' ? { err: error } : { cause: message }) },
        'a step of a stop failed',
      );
    }
    this.failures.set(move.queue.uid, {
      action: move.action,
      message,
      count,
      passing: RACES.includes(code) && count <= RACES_FORGIVEN,
      retryAt: clock.now() + backoffMs(RETRIES, count - 1),
    });
  }
}

function situationOf({ source, queue, action, restoreTo }: Move): string {
  const { state, inheritedFrom } = source.queueStatus(queue);
  const latest = source.schedulerState.actions(queue)[0]?.name;
  return JSON.stringify([action, restoreTo, queue.resourceVersion, state, inheritedFrom, latest]);
}
