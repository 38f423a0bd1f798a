// The planner for an action on one queue.

import { unless } from '@/lib/kube/errors';
import { reappliableYaml } from '@/lib/kube/manifest';
import { hasReached } from '@/lib/kube/metadata';
import type { KubeObject } from '@/lib/kube/types';
import { Problem } from '@/lib/model/common/problem';
import { sameSwitches } from '@/lib/model/vocabulary';
import type { Stage } from '@/lib/schedulers/plan';
import { servedResource } from '@/lib/schedulers/shared/read';
import type { Located } from '@/lib/viewer/context';
import { redactAffected } from '@/lib/viewer/redact';
import type { Change, Target } from '../change';
import type { Engine } from '../engine';
import type { Verdict } from '../follow';
import { logIfRefused } from './announce';
import { cancelledJobs, checkNoArrivals } from './cancel-guard';
import { checkPlan } from './plan-token';
import { checkBusy, planDigestOf, prepare, type Prepared } from './prepare';
import { recordOf } from './record';
import { locateRequest, type QueueRequest } from './request';

export interface QueueChange extends Change {
  prepared: Prepared;
  /** Of a queue that it deletes. */
  manifest: string | undefined;
}

const CATCH_UP_MS = 2_000;

function fetchQueue({ viewer }: QueueRequest, located: Located): Promise<KubeObject | undefined> {
  const { cluster, source, queue } = located;
  const resource = servedResource(source.schedulerState, source.driver.familyOf(queue));
  return unless(viewer.clientFor(cluster).get(resource, queue), 'forbidden', 'notFound');
}

export async function manifestOf(request: QueueRequest, { located }: Prepared): Promise<string | undefined> {
  const object = request.intent.action === 'delete' ? await fetchQueue(request, located) : undefined;
  return object && reappliableYaml(object);
}

export function dryRun(engine: Engine, { viewer }: QueueRequest, { located, plan }: Prepared): Promise<void> {
  return engine.dryRun(viewer.clientFor(located.cluster), plan.stages);
}

/** "Nothing to do" has no write to prove it, so it is checked against the API server and not the cache alone. */
async function prepareAfresh(request: QueueRequest): Promise<Prepared> {
  const prepared = prepare(request);
  if (!prepared.needless) return prepared;
  const { cluster, source } = prepared.located;
  const version = (await fetchQueue(request, prepared.located))?.metadata.resourceVersion ?? '';
  const caughtUp = (): boolean =>
    hasReached(source.store.queue(request.id)?.resourceVersion ?? version, version);
  if (await cluster.until(caughtUp, CATCH_UP_MS)) return prepare(request);
  throw new Problem('changed', 'The queue has just changed, and Sluice has not yet seen how. Try again.');
}

function replan(request: QueueRequest, previewed: Prepared): Stage[] {
  const now = locateRequest(request);
  const plan = now.source.driver.actions.plan(now.queue, request.intent);
  checkNoArrivals(redactAffected(now, plan.affected), cancelledJobs(previewed.plan.affected));
  return plan.stages;
}

function verdictOn({ located, intent, plan }: Prepared): Verdict {
  const { source } = located;
  const queue = source.store.queue(located.queue.id);
  const gone = queue?.uid !== located.queue.uid;
  if (intent.action === 'delete') return gone ? 'done' : 'waiting';
  // A drain hurries a delete that waits for work.
  if (gone && located.queue.deletingSince) return 'done';
  if (!queue || gone) return new Problem('replaced', 'The queue was deleted or replaced meanwhile.');
  const { own, stoppedBy } = source.queueStatus(queue);
  // Hold and Close each have their own switch, and do not mind the other.
  const mine = { hold: { ...own, stop: plan.target.stop }, close: { ...own, closed: plan.target.closed } };
  const wanted = intent.action === 'hold' || intent.action === 'close' ? mine[intent.action] : plan.target;
  if (!sameSwitches(own, wanted)) {
    return new Problem(
      'changed',
      `The ${intent.action} was overtaken by another change${stoppedBy?.by ? `, by ${stoppedBy.by}` : ''}.`,
    );
  }
  return source.driver.actions.hasActed(queue, intent.action, plan.target) ? 'done' : 'waiting';
}

/** Another replica's lock is not ours, so its action can come between a request and the sight of its effect. */
function overtakenBy(prepared: Prepared, record: string): Problem | undefined {
  const {
    located: { cluster, queue },
    intent,
    plan,
  } = prepared;
  const [latest] = cluster.actions.ofQueue(queue.uid);
  if (latest?.phase !== 'done' || latest.name === record || sameSwitches(latest.after, plan.target))
    return undefined;
  return new Problem(
    'changed',
    `The ${intent.action} was overtaken by the ${latest.action} by ${latest.user}.`,
  );
}

async function planChange(engine: Engine, request: QueueRequest, user: string): Promise<QueueChange> {
  await request.context.cluster.ownersListed();
  const prepared = await prepareAfresh(request);
  const { needless, plan, located, impact } = prepared;
  const change = { prepared, needless, stages: plan.stages, verdict: () => verdictOn(prepared) };
  if (needless) return { ...change, manifest: undefined };
  if (request.agreed) checkPlan(request.agreed, planDigestOf(prepared));
  if (request.mayCancel) checkNoArrivals(plan.affected, request.mayCancel);
  // A missing right on one kind of job must not show only after the others have been deleted.
  if (impact?.cancelled.count) await dryRun(engine, request, prepared);
  const manifest = await manifestOf(request, prepared);
  const record = recordOf(request, prepared, user);
  return {
    ...change,
    manifest,
    record,
    watchIsStale: () => located.source.describe().status === 'stale',
    overtaken: () => overtakenBy(prepared, record.name),
    check: () => checkBusy(located, request.intent),
    replan: () => replan(request, prepared),
  };
}

export async function queueTarget(engine: Engine, request: QueueRequest): Promise<Target<QueueChange>> {
  const { viewer, intent, stop } = request;
  const { cluster, queue } = locateRequest(request);
  const user = await viewer.nameIn(cluster);
  return {
    cluster,
    viewer,
    lock: { uid: queue.uid, action: intent.action, user, unattended: stop !== undefined },
    // Pinned, because the wait for the lock may outlast the queue.
    plan: () => logIfRefused(request, planChange(engine, { ...request, uid: queue.uid }, user)),
  };
}
