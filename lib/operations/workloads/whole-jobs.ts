// Some actions cannot be confined to one workload: a replica is cancelled only by deleting its whole service.

import type { Exception } from '@/lib/model/actions/workload-progress';
import { plural } from '@/lib/model/common/words';
import { jobOf, shownAs, type WorkRecord } from '@/lib/model/records';
import { isUnfinished } from '@/lib/model/vocabulary';
import { adapterOf } from '@/lib/schedulers/shared/owners';
import { kubectlOn } from '@/lib/schedulers/shared/owners/jobs';
import type { WorkIntent } from '@/lib/schedulers/work';
import { workRefusal } from '@/lib/viewer/find-work';
import type { FoundWork } from '@/lib/viewer/work-search';

export type Skip = Pick<Exception, 'code' | 'message'>;

export function skipFor(found: FoundWork, intent: WorkIntent): Skip | undefined {
  const refusal = workRefusal(found, intent);
  return refusal && { code: refusal.redundant ? 'unchanged' : 'unavailable', message: refusal.reason };
}

export function needsWholeJob({ from, work }: FoundWork, intent: WorkIntent): boolean {
  if (!work.topOwner) return false;
  return intent.action === 'cancel' || (from.source.driver.work.needsWholeJob?.(work, intent) ?? false);
}

/** The unfinished workloads of its job, as they are now. */
export function replicasOf({ from, work }: FoundWork): WorkRecord[] {
  return from.source.store.workOfJob(work).filter(({ state }) => isUnfinished(state));
}

export function withOtherReplicas(chosen: FoundWork[]): FoundWork[] {
  const all = new Map(chosen.map((found) => [found.work, found]));
  const seen = new Set<string>();
  for (const found of chosen) {
    const job = found.work.topOwner?.uid;
    if (!job || seen.has(job)) continue;
    seen.add(job);
    for (const work of replicasOf(found)) if (!all.has(work)) all.set(work, { from: found.from, work });
  }
  return [...all.values()];
}

function partOfJob(work: WorkRecord, { action }: WorkIntent, selected: number, replicas: number): Skip {
  const { kind, name } = shownAs(work);
  const job = jobOf(work);
  const scale =
    action === 'cancel' && job && adapterOf(work)?.scalable
      ? ` To run fewer replicas: ${kubectlOn('scale', job, work.namespace, `--replicas=${replicas - selected}`)}`
      : '';
  return {
    code: 'partOfJob',
    message: `This would reach all ${plural(replicas, 'replica')} of the ${kind} ${name}, and only ${selected} of them ${selected === 1 ? 'is' : 'are'} selected. Act on the whole ${kind}: in the API, pass scope "job".${scale}`,
  };
}

/** Why these workloads of one job cannot be acted on without the rest of it. Undefined when they can. */
export function obstacleInJob(selected: [FoundWork, ...FoundWork[]], intent: WorkIntent): Skip | undefined {
  const [first] = selected;
  const uids = new Set(selected.map(({ work }) => work.uid));
  const replicas = replicasOf(first);
  const others = replicas
    .filter(({ uid }) => !uids.has(uid))
    .map((work) => skipFor({ from: first.from, work }, intent))
    .filter((skip) => skip?.code !== 'unchanged');
  if (others.length === 0) return undefined;
  return others.find(Boolean) ?? partOfJob(first.work, intent, selected.length, replicas.length);
}
