import { setMaxListeners } from 'node:events';
import type { Viewer } from '@/lib/auth/viewer';
import { unless } from '@/lib/kube/errors';
import { reappliableYaml } from '@/lib/kube/manifest';
import { hasReached } from '@/lib/kube/metadata';
import { toProblem } from '@/lib/kube/problem';
import type { KubeObject } from '@/lib/kube/types';
import type { ActionAnswer, Outcome } from '@/lib/model/action';
import { type Clock, pause } from '@/lib/model/clock';
import { Problem } from '@/lib/model/problem';
import type { Intent } from '@/lib/schedulers/plan';
import { oneOfEachRight } from '@/lib/schedulers/shared/owners/jobs';
import { servedResource } from '@/lib/schedulers/shared/read';
import { type Lens, locate, type Located } from '@/lib/views/lens';
import { queueRow, READ_ONLY_REASON } from '@/lib/views/queues';
import { affectedAsSeen } from '@/lib/views/sight';
import { logAction, logIfRefused, writeEvent } from './announce';
import { cancelledJobs, checkNoArrivals } from './cancel-guard';
import { Execution } from './execution';
import { follow, verdictOn } from './follow';
import { type Lock, QueueLocks } from './locks';
import { checkPlan } from './plan-token';
import { agreementOf, checkBusy, prepare, type Prepared, previewOf } from './prepare';
import { Recording } from './recording';
import { WorkRunner } from './work/runner';
import { Writer } from './writer';

/** One action on one queue, by one person. */
export interface Order {
  lens: Lens;
  viewer: Viewer;
  id: string;
  intent: Intent;
  uid?: string | undefined;
  /** The `plan` of a preview. */
  agreed?: string | undefined;
  /** The jobs that the preview of its batch would delete. */
  mayCancel?: ReadonlySet<string> | undefined;
  via: string;
  batch?: string | undefined;
  /** The QueueStop that it is a step of. */
  stop?: string | undefined;
}

/** An action whose first writes have gone out. It goes on whether or not anyone waits for it. */
export interface Started {
  /** Every stage has been taken and seen, or the action has failed. Never rejects. */
  settled: Promise<void>;
  answer(waitMs: number, signal?: AbortSignal): Promise<ActionAnswer>;
}

// A failure in a later stage should reach even a caller who does not wait, if it comes at once.
const LATER_STAGES_MS = 2_000;
const CATCH_UP_MS = 2_000;
const DRY_RUNS_PER_STAGE = 16;

/** Resolves to whether `promise` settled within `ms`. */
async function within(promise: Promise<unknown>, clock: Clock, ms: number): Promise<boolean> {
  const settled = new AbortController();
  void promise.finally(() => settled.abort());
  await pause(clock, ms, settled.signal);
  return settled.signal.aborted;
}

/** Plans, applies and follows actions. The routes, batches and the controller all come through here. */
export class ActionRunner {
  readonly workloads: WorkRunner;
  private readonly locks = new QueueLocks();
  private readonly running = new Set<Promise<void>>();
  private readonly stopping = new AbortController();

  /** `patienceMs`: how long a controller has to take a request, and a stage to make progress. */
  constructor(private readonly patienceMs: number) {
    setMaxListeners(0, this.stopping.signal);
    this.workloads = new WorkRunner(patienceMs, this.stopping.signal);
  }

  /** Withdraws the requests in flight, which nobody would be left to withdraw. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all([...this.running, this.workloads.ended()]);
  }

  prepare(order: Order): Prepared {
    return prepare(this.locate(order), order.intent);
  }

  /** Has the API server, with its webhooks, judge each stage's first write to each kind and namespace. */
  async rehearse({ viewer }: Order, { located, plan }: Prepared): Promise<void> {
    const writer = new Writer(viewer.clientFor(located.cluster), {
      requestTimeoutMs: this.patienceMs,
      dryRun: true,
    });
    for (const { writes, skipDryRun, onRefusal, replan } of plan.stages) {
      if (!writes[0] || skipDryRun) continue;
      for (const write of oneOfEachRight(writes).slice(0, DRY_RUNS_PER_STAGE)) {
        await writer.send(write).catch((error: unknown) => {
          if (!onRefusal?.(toProblem(error).message)) throw error;
        });
      }
      if (replan) return;
    }
  }

  async preview(order: Order): Promise<ActionAnswer> {
    try {
      await order.lens.cluster.ownersListed();
      const prepared = this.prepare(order);
      await this.rehearse(order, prepared);
      const steps = prepared.plan.stages.map(({ description }) => description);
      return { ...answerOf(prepared, 'preview', steps), manifest: await this.manifestOf(order, prepared) };
    } catch (error) {
      // The console and the command preview first, so this is where their users are refused.
      await logIfRefused(order, error);
      throw error;
    }
  }

  async start(order: Order): Promise<Started> {
    const { cluster, queue } = this.locate(order);
    const user = await order.viewer.nameIn(cluster);
    const lock = await this.locks.acquire(queue.uid, order.intent.action, user, cluster.clock);
    // A stop's step has no caller, and its effect shows before its record is written. Whoever acts on that comes next.
    if (order.stop) lock.markAnswered();
    try {
      await cluster.ownersListed();
      // Pinned, because the wait for the lock may have outlasted the queue.
      const prepared = await this.prepareAfresh({ ...order, uid: queue.uid });
      if (prepared.needless) {
        lock.release();
        return unchanged(prepared);
      }
      if (order.agreed) checkPlan(order.agreed, agreementOf(prepared));
      if (order.mayCancel) checkNoArrivals(prepared.plan.affected, order.mayCancel);
      // A missing right on one kind of job must not show only after the others have been deleted.
      if (prepared.impact?.cancelled.count) await this.rehearse(order, prepared);
      return await this.launch(order, prepared, user, lock);
    } catch (error) {
      lock.release();
      await logIfRefused(order, error);
      throw error;
    }
  }

  private locate({ lens, id, uid }: Order): Located {
    if (lens.readOnly) throw new Problem('readOnly', READ_ONLY_REASON);
    const located = locate(lens, id);
    if (!uid || uid === located.queue.uid) return located;
    throw new Problem('replaced', `${id} is now a newer queue of the same name, which was left alone.`);
  }

  private fetch({ viewer }: Order, { cluster, source, queue }: Located): Promise<KubeObject | undefined> {
    const resource = servedResource(source.world, source.driver.familyOf(queue));
    return unless(viewer.clientFor(cluster).get(resource, queue), 'forbidden', 'notFound');
  }

  /** "Nothing to do" has no write to prove it, so it is checked against the API server and not the cache alone. */
  private async prepareAfresh(order: Order): Promise<Prepared> {
    const prepared = this.prepare(order);
    if (!prepared.needless) return prepared;
    const { cluster, source } = prepared.located;
    const version = (await this.fetch(order, prepared.located))?.metadata.resourceVersion ?? '';
    const caughtUp = (): boolean =>
      hasReached(source.store.queue(order.id)?.resourceVersion ?? version, version);
    if (await cluster.until(caughtUp, CATCH_UP_MS)) return this.prepare(order);
    throw new Problem('changed', 'The queue has just changed, and Sluice has not yet seen how. Try again.');
  }

  private async manifestOf(order: Order, { intent, located }: Prepared): Promise<string | undefined> {
    const object = intent.action === 'delete' ? await this.fetch(order, located) : undefined;
    return object && reappliableYaml(object);
  }

  private async launch(order: Order, prepared: Prepared, user: string, lock: Lock): Promise<Started> {
    const { located, intent } = prepared;
    const { cluster } = located;
    const manifest = await this.manifestOf(order, prepared);
    const recording = new Recording(prepared, this.patienceMs);
    await recording.begin({ user, via: order.via, batch: order.batch, stop: order.stop });

    const [first, last] = [milestone(), milestone()];
    const execution: Execution = new Execution({
      cluster,
      writer: new Writer(order.viewer.clientFor(cluster), { requestTimeoutMs: this.patienceMs }),
      patienceMs: this.patienceMs,
      signal: this.stopping.signal,
      replan: () => {
        const now = this.locate({ ...order, uid: located.queue.uid });
        const plan = now.source.driver.plan(now.queue, intent);
        checkNoArrivals(affectedAsSeen(now, plan.affected), cancelledJobs(prepared.plan.affected));
        return plan.stages;
      },
      beforeStage: (stage) => {
        checkBusy(located, intent);
        return recording.beforeStage(stage);
      },
      onSent: (isLast) => [first, ...(isLast ? [last] : [])].forEach(({ reach }) => reach()),
      onProgress: () => recording.progress(execution),
    });

    let failure: Problem | undefined;
    const wroteNothing = (): boolean =>
      execution.sent.size > 0 && [...execution.sent].every(({ skipped }) => skipped);
    const conclude = async (): Promise<void> => {
      await execution.run(prepared.plan.stages).catch((error: unknown) => {
        const { code, message, extra } = toProblem(error);
        if (code === 'internal') cluster.logger.error({ err: error }, 'an action failed');
        failure = new Problem(code, message, { ...extra, steps: execution.steps });
      });
      const denied = failure?.code === 'forbidden' && execution.steps.length === 0;
      await (denied || wroteNothing() ? recording.discard() : recording.finish(execution, failure));
      const record = denied || wroteNothing() ? undefined : recording.name;
      const ending = { user, record, steps: execution.steps, failure };
      logAction(order, ending);
      if (record) await writeEvent(order, located, ending);
    };
    const settled = conclude().finally(() => {
      lock.release();
      this.running.delete(settled);
    });
    this.running.add(settled);
    await Promise.race([first.reached, settled]);

    const answer = async (waitMs: number, signal?: AbortSignal): Promise<ActionAnswer> => {
      const deadline = cluster.clock.now() + waitMs;
      await within(Promise.race([last.reached, settled]), cluster.clock, LATER_STAGES_MS);
      const through = waitMs > 0 && (await within(settled, cluster.clock, deadline - cluster.clock.now()));
      lock.markAnswered();
      if (failure) throw failure;
      const followed = through
        ? await follow(prepared, deadline - cluster.clock.now(), signal).catch(withSteps(execution.steps))
        : 'accepted';
      if (wroteNothing()) return answerOf(prepared, 'unchanged', []);
      return { ...answerOf(prepared, followed, [...execution.steps]), record: recording.name, manifest };
    };
    return { settled, answer };
  }
}

function milestone(): { reached: Promise<void>; reach: () => void } {
  let reach = (): void => {};
  const reached = new Promise<void>((resolve) => (reach = resolve));
  return { reached, reach };
}

function withSteps(steps: string[]): (error: unknown) => never {
  return (error) => {
    const { code, message } = toProblem(error);
    throw new Problem(code, message, { steps });
  };
}

function answerOf(prepared: Prepared, outcome: Outcome, steps: string[]): ActionAnswer {
  const { located } = prepared;
  const row = queueRow(located, located.source, located.queue.id);
  return { outcome, ...previewOf(prepared), steps, queue: row?.uid === located.queue.uid ? row : null };
}

/** A repeat of a drain that is still under way waits for it like the first. */
function unchanged(prepared: Prepared): Started {
  return {
    settled: Promise.resolve(),
    async answer(waitMs, signal) {
      const waits = waitMs > 0 && verdictOn(prepared) === 'waiting';
      return answerOf(prepared, waits ? await follow(prepared, waitMs, signal) : 'unchanged', []);
    },
  };
}
