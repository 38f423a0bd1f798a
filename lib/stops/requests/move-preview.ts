// What new times for a stop would do.

import type { Viewer } from '@/lib/auth/viewer';
import { shellQuote } from '@/lib/kube/kubectl';
import { inSlices } from '@/lib/kube/slices';
import type { Preview } from '@/lib/model/actions/action';
import { Problem } from '@/lib/model/common/problem';
import type { Notice } from '@/lib/model/common/schemas';
import type { QueueStop } from '@/lib/model/stops/stop';
import { costOf, impactOf, mergeAffected } from '@/lib/operations/impact';
import { mergeWarnings, outlineOf } from '@/lib/operations/queues/batch-preview';
import { checkPlan, encodePlan, type PlanDigest } from '@/lib/operations/queues/plan-token';
import { prepare, type Prepared } from '@/lib/operations/queues/prepare';
import type { Intent } from '@/lib/schedulers/plan';
import { warnIf } from '@/lib/schedulers/shared/planning';
import type { StopSpec } from '@/lib/stops/resource/definition';
import { actionAt, covers, firstAction, type StopRecord } from '@/lib/stops/resource/record';
import { timesPatch } from '@/lib/stops/resource/store';
import { locate, type ViewerContext } from '@/lib/viewer/context';
import { describeMove, inUtc } from '../history/events';
import { stopWarnings } from './preview';

export interface Move {
  context: ViewerContext;
  viewer: Viewer;
  via: string;
  record: StopRecord;
  stop: QueueStop;
  /** With the new times. */
  spec: StopSpec;
}

export interface MovePlan {
  preview: Preview;
  /** Throws unless the move is no worse than the `plan` of its preview. */
  check(agreed: string): void;
}

/** Plans the step that the new times bear on: the drain if that moves, and else what the stop asks for now. */
async function prepareAll({ context, viewer, via, record, spec }: Move, ids: string[]): Promise<Prepared[]> {
  const movesDrain = spec.drainAt !== undefined && spec.drainAt !== record.spec.drainAt;
  const intent: Intent = {
    action: movesDrain ? 'drain' : (actionAt(record, context.cluster.clock.now()) ?? firstAction(spec)),
    reason: spec.reason,
    consent: spec.consent ?? [],
    ifBusy: 'refuse',
    forStop: true,
    alongWith: new Set(ids),
  };
  await context.cluster.ownersListed();
  const plans: Prepared[] = [];
  await inSlices(ids, (id) => {
    try {
      plans.push(prepare({ context, viewer, via, id, intent }));
    } catch (error) {
      // The stop leaves such a queue alone, and reports it as unsupported.
      if (!(error instanceof Problem && error.code === 'unavailable')) throw error;
    }
  });
  return plans;
}

/** The figures are then those of the hold, and would read as a promise that running work is left alone. */
function drainStandsWarning({ context, record, spec: { drainAt } }: Move): Notice[] {
  if (!drainAt || drainAt !== record.spec.drainAt || Date.parse(drainAt) <= context.cluster.clock.now())
    return [];
  const message = `The drain stays at ${inUtc(drainAt)}, and stops the work that is running then.`;
  return [{ code: 'drainStands', message }];
}

export async function planMove(move: Move): Promise<MovePlan> {
  const { context, viewer, record, stop, spec } = move;
  const { cluster } = context;
  const ids = stop.queues
    .map(({ id }) => id)
    .filter((id) => {
      const queue = cluster.sourceOf(id)?.store.queue(id);
      return queue && covers(record, queue);
    });
  const targets = ids.map((id) => locate(context, id));
  const plans = await prepareAll(move, ids);
  const affected = await mergeAffected(plans.map(({ plan }) => plan.affected));
  const impact = plans.every((one) => one.impact) ? impactOf(affected) : null;
  const cost = costOf(affected, cluster.clock.now());
  const drainTime = ({ action, start, drainAt }: StopSpec): number =>
    Date.parse((action === 'Drain' ? start : drainAt) ?? '') || Infinity;
  // Any other move leaves the harm as it was agreed to, or puts it off.
  const hastens = drainTime(spec) < drainTime(record.spec);
  const digest: PlanDigest = {
    subject: ['times', record.uid, `${hastens}`],
    impact: hastens ? impact : null,
  };
  const version = `${record.generation}~`;
  const patch = JSON.stringify({ spec: timesPatch(record, spec) });
  const sentences = describeMove(record.spec, spec);
  const ahead = Date.parse(spec.start ?? '') > cluster.clock.now() || spec.drainAt !== record.spec.drainAt;
  return {
    preview: {
      ...cost,
      impact,
      destructive: hastens && (cost.destructive || !impact),
      plan: version + encodePlan(digest),
      summary: sentences.join(' ') || 'The stop has these times already.',
      followers: [],
      offers: [],
      warnings: [
        ...drainStandsWarning(move),
        ...stopWarnings(context, viewer, spec, targets, record.uid).filter(
          ({ code }) => ahead || code !== 'countedNow',
        ),
        ...warnIf(
          record.gitOps,
          'gitOpsOwned',
          'A GitOps tool owns this stop, and its next sync may put the old times back. Change them in Git too.',
        ),
        ...warnIf(record.spec.end && !spec.end, 'neverEnds', 'The stop then lasts until someone ends it.'),
        ...(await mergeWarnings(plans.filter(({ needless }) => !needless).map(outlineOf))),
      ],
      commands:
        sentences.length > 0
          ? [`kubectl patch queuestops.sluice.dev ${record.name} --type merge -p ${shellQuote(patch)}`]
          : [],
    },
    check(agreed) {
      const [, generation, token = agreed] = /^(\d+~)(.*)$/.exec(agreed) ?? [];
      if (generation && generation !== version)
        throw new Problem('changed', 'Someone else moved the stop since the preview. Preview again.');
      checkPlan(token, digest);
    },
  };
}
