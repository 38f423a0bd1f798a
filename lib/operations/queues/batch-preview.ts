import { setImmediate } from 'node:timers/promises';
import PQueue from 'p-queue';
import { inSlices } from '@/lib/kube/slices';
import type { Offer, Preview } from '@/lib/model/actions/action';
import type { BatchAnswer, BatchResult } from '@/lib/model/actions/batch';
import type { Notice } from '@/lib/model/common/schemas';
import { listed, plural } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { Plan, Write } from '@/lib/schedulers/plan';
import type { Engine } from '../engine';
import { costOf, impactInSlices, mergeAffected } from '../impact';
import { kubectlCommands, MAX_COMMANDS } from '../kubectl';
import { CONCURRENT_TARGETS } from '../run';
import { type Batch, type BatchItem, failed, keyOf } from './batch';
import { cancelledJobs } from './cancel-guard';
import { encodePlan, type PlanDigest } from './plan-token';
import { dryRun } from './planner';
import { prepare, type Prepared, warningsOf, writesOf } from './prepare';

// Each dry run is a round trip through the webhooks. A sample finds a missing right or a webhook that is down.
const DRY_RUN_SAMPLE = 24;
const WARNINGS_PER_CODE = 5;

/** A queue that the viewer may not see must give the same digest as a missing one. */
function subjectOf(item: BatchItem): string {
  if ('problem' in item) return item.id;
  const source = item.context.cluster.sourceOf(item.id);
  const queue = source?.store.queue(item.id);
  return source && queue && item.context.access.seesQueue(source, queue) ? queue.uid : item.id;
}

/** What a preview of many queues keeps of each plan. The writes for 50,000 jobs would take tens of megabytes. */
interface PlanOutline extends Pick<Plan, 'affected' | 'followers' | 'offers'> {
  id: string;
  warnings: Notice[];
  isCounted: boolean;
}

export function outlineOf(prepared: Prepared): PlanOutline {
  const { affected, followers, offers } = prepared.plan;
  const [{ id }, isCounted] = [prepared.located.queue, prepared.impact !== null];
  return { id, affected, followers, offers, warnings: warningsOf(prepared), isCounted };
}

export async function mergeWarnings(plans: PlanOutline[]): Promise<Notice[]> {
  const byCode = new Map<string, Map<string, string[]>>();
  await inSlices(plans, ({ id, warnings }) => {
    for (const { code, message } of warnings) {
      const messages = byCode.get(code) ?? new Map<string, string[]>();
      byCode.set(code, messages.set(message, [...(messages.get(message) ?? []), queueLabel(id)]));
    }
  });
  return [...byCode].flatMap(([code, messages]) => {
    const all = [...messages].map(([message, queues]) => ({ queues, message }));
    const others = all.slice(WARNINGS_PER_CODE).flatMap(({ queues }) => queues);
    const named = all
      .slice(0, WARNINGS_PER_CODE)
      .map(({ queues, message }) =>
        queues.length === plans.length ? message : `${listed(queues)}: ${message}`,
      );
    return [...named, ...(others.length > 0 ? [`The same goes for ${listed(others)}.`] : [])].map(
      (message) => ({ code, message }),
    );
  });
}

function mergeOffers(plans: PlanOutline[]): Offer[] {
  const offers = plans.flatMap((plan) => plan.offers);
  return [...new Set(offers.map(({ consent }) => consent))].map((consent) => {
    const alike = offers.filter((offer) => offer.consent === consent);
    const count = alike.reduce((sum, offer) => sum + offer.count, 0);
    return {
      consent,
      count,
      label:
        alike.length === 1
          ? (alike[0]?.label ?? '')
          : `${alike[0]?.label}, and more like them in ${plural(alike.length - 1, 'other queue')}`,
    };
  });
}

function summaryOf(changed: number, unchanged: number, refused: number): string {
  const rest = [
    unchanged && `${unchanged} ${unchanged === 1 ? 'needs' : 'need'} no change`,
    refused && `${refused} cannot be changed`,
  ].filter(Boolean);
  const first = changed > 0 ? `Changes ${plural(changed, 'queue')}` : 'No queue would change';
  return `${first}${rest.length > 0 ? `; ${rest.join(', and ')}` : ''}.`;
}

interface BatchPlan {
  preview: Preview;
  planDigest: PlanDigest;
  results: BatchResult[];
}

export async function planBatch(
  engine: Engine,
  { action, items }: Batch,
  withDryRun: boolean,
): Promise<BatchPlan> {
  const alongWith = new Set(items.map(({ id }) => id));
  const clusters = new Set(items.flatMap((item) => ('problem' in item ? [] : item.context.cluster)));
  await Promise.all([...clusters].map((cluster) => cluster.ownersListed()));
  const plans: PlanOutline[] = [];
  const firstWrites: Write[] = [];
  let writeCount = 0;
  const turns = new PQueue({ concurrency: CONCURRENT_TARGETS });
  const look = async (item: BatchItem, index: number): Promise<BatchResult> => {
    // Lets other viewers' changes through between queues.
    await setImmediate();
    try {
      if ('problem' in item) throw item.problem;
      const prepared = prepare({ ...item, intent: { ...item.intent, alongWith } });
      if (prepared.needless) return { ...keyOf(item), outcome: 'unchanged' };
      const waitsForOthers =
        action === 'delete' && prepared.located.source.driver.actions.refusal(prepared.located.queue, action);
      if (withDryRun && index < DRY_RUN_SAMPLE && !waitsForOthers) await dryRun(engine, item, prepared);
      plans.push(outlineOf(prepared));
      const writes = writesOf(prepared.plan);
      writeCount += writes.length;
      firstWrites.push(...writes.slice(0, MAX_COMMANDS - firstWrites.length));
      return { ...keyOf(item), outcome: 'preview' };
    } catch (error) {
      return failed(item, error);
    }
  };
  const results = await turns.addAll(items.map((item, index) => () => look(item, index)));

  const affected = await mergeAffected(plans.map((plan) => plan.affected));
  const impact = plans.every(({ isCounted }) => isCounted) ? await impactInSlices(affected) : null;
  const uids = items.map(subjectOf);
  const planDigest = { subject: [action, ...uids], impact, cancels: cancelledJobs(affected) };
  const cost = costOf(affected, [...clusters][0]?.clock.now() ?? 0);
  const count = (outcome: BatchResult['outcome']): number =>
    results.filter((result) => result.outcome === outcome).length;
  const followers = new Map(
    plans.flatMap((plan) => plan.followers).map((follower) => [follower.id, follower]),
  );
  const preview: Preview = {
    ...cost,
    impact,
    destructive: cost.destructive || (!impact && action !== 'hold' && action !== 'open'),
    plan: encodePlan(planDigest),
    summary: summaryOf(plans.length, count('unchanged'), count('failed')),
    followers: [...followers.values()].filter(({ id }) => !alongWith.has(id)),
    warnings: await mergeWarnings(plans),
    offers: mergeOffers(plans),
    commands: kubectlCommands(firstWrites, writeCount),
  };
  return { preview, planDigest, results };
}

export async function previewBatch(engine: Engine, batch: Batch): Promise<BatchAnswer> {
  const { preview, results } = await planBatch(engine, batch, true);
  return { ...preview, results };
}
