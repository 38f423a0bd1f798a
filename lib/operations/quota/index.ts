// The planner for a change of quota, its undo, and a new queue.

import { QUOTA_RECORDS } from '@/lib/cluster/action-log';
import { describeRight } from '@/lib/kube/access';
import { isoTime } from '@/lib/model/common/clock';
import { Problem } from '@/lib/model/common/problem';
import type { QuotaAnswer, QuotaOptions } from '@/lib/model/quota/change';
import { OPEN } from '@/lib/model/vocabulary';
import type { Stage } from '@/lib/schedulers/plan';
import { rightFor } from '@/lib/schedulers/shared/owners/jobs';
import { READ_ONLY_REASON } from '@/lib/viewer/context';
import type { RecordPlan } from '../change';
import type { Engine } from '../engine';
import { kubectlCommands } from '../kubectl';
import { uniqueSuffix } from '../recorder';
import type { Asker, Draft } from './draft';
import { checkPlan } from './plan-token';
import { previewOf } from './preview';
import { isUnchanged, stagesOf } from './stages';

export interface QuotaOrder extends QuotaOptions {
  /** In whose name Sluice's own account acts. */
  user?: string;
}

function recordOf(
  { context: { cluster }, via }: Asker,
  draft: Draft,
  preview: QuotaAnswer,
  user: string,
  reason: string | undefined,
): RecordPlan {
  const { action, edits, until, left } = draft;
  const now = cluster.clock.now();
  const name = `quota-${uniqueSuffix(now)}`;
  const changes = preview.changes.map(({ from, to, ...place }) => ({
    ...place,
    uid: edits.find(({ id }) => id === place.queue)?.before?.metadata.uid,
    from: JSON.stringify(from),
    to: JSON.stringify(to),
  }));
  const quota = {
    summary: preview.summary.slice(0, -1),
    queues: edits.map(({ id }) => id),
    changes,
    until,
    left: left?.length ? left : undefined,
  };
  const impact = Object.fromEntries(
    Object.entries(preview.impact ?? {}).map(([effect, { count }]) => [effect, count]),
  );
  return {
    name,
    spec: {
      queue: '',
      queueUid: QUOTA_RECORDS,
      action,
      user,
      via,
      reason,
      requestedAt: isoTime(now),
      before: OPEN,
      after: OPEN,
      impact,
      quota,
    },
    async afterEnd({ steps, failure }, kept) {
      const fields = { cluster: cluster.name, queues: quota.queues, action, user, via, reason, steps };
      cluster.logger[failure ? 'warn' : 'info'](
        { ...fields, record: kept ? name : undefined, failure: failure?.message },
        'quota action',
      );
    },
  };
}

/** No write goes out unless all of them may. A dry run shows that for those that it can judge. */
async function dryRun(
  engine: Engine,
  { viewer, context: { cluster } }: Asker,
  stages: Stage[],
): Promise<void> {
  await engine.dryRun(viewer.clientFor(cluster), stages);
  const unjudged = stages.flatMap(({ writes, skipDryRun }) => (skipDryRun ? writes : []));
  const lacking = await viewer.firstLacking(
    cluster,
    unjudged.map((write) => ({ ...rightFor(write), name: write.address.name })),
  );
  if (lacking) throw new Problem('forbidden', `You lack ${describeRight(lacking)}.`);
}

function checkConsent({ offers }: QuotaAnswer, { consent }: QuotaOptions): void {
  const open = offers.filter((offer) => !consent?.includes(offer.consent));
  if (open.length === 0) return;
  const names = [...new Set(open.map((offer) => offer.consent))].join(',');
  throw new Problem(
    'consentNeeded',
    `${open.map(({ label }) => label).join(' ')} To go ahead all the same, pass consent "${names}".`,
  );
}

/** Previews the draft or carries it out, as `order` says. */
export async function carryOut(
  engine: Engine,
  asker: Asker,
  drafted: Draft,
  order: QuotaOrder,
  signal?: AbortSignal,
): Promise<QuotaAnswer> {
  const { viewer, context } = asker;
  const { cluster } = context;
  const draft = { ...drafted, edits: drafted.edits.filter((edit) => !isUnchanged(edit)) };
  const planned = await previewOf(asker, draft, { waits: order.dryRun && order.waits });
  if (planned.refusals.length > 0)
    throw new Problem('unavailable', planned.refusals.map(({ message }) => message).join(' '));
  const stages = stagesOf(draft);
  const preview = { ...planned, commands: kubectlCommands(stages.flatMap(({ writes }) => writes)) };
  if (!order.dryRun && stages.length === 0) return { ...preview, outcome: 'unchanged' };
  if (!order.dryRun && order.plan) checkPlan(order.plan, draft, preview.impact);
  await dryRun(engine, asker, stages);
  if (order.dryRun) return { ...preview, steps: stages.map(({ description }) => description) };
  checkConsent(preview, order);

  const user = order.user ?? (await viewer.nameIn(cluster));
  const record = recordOf(asker, draft, preview, user, order.reason || undefined);
  const watchIsStale = (): boolean => draft.source.describe().status === 'stale';
  const attempt = await engine.start({
    cluster,
    viewer,
    plan: async () => ({ stages, record, watchIsStale }),
  });
  try {
    return { ...preview, ...(await attempt.result((order.waitSeconds ?? 0) * 1000, signal)) };
  } catch (error) {
    // What stands can be undone by its record.
    if (!(error instanceof Problem) || !error.extra.steps?.length) throw error;
    throw new Problem(error.code, error.message, { ...error.extra, record: record.name });
  }
}

export function checkWritable({ context }: Asker): void {
  if (context.readOnly) throw new Problem('readOnly', READ_ONLY_REASON);
}
