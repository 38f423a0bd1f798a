import type { AffectedJob, EffectSummary, Impact, Preview } from '@/lib/model/actions/action';
import { HOUR_MS } from '@/lib/model/common/clock';
import { remembered } from '@/lib/model/common/intern';
import { LIMITS } from '@/lib/model/common/limits';
import { addAmounts, type Amounts } from '@/lib/model/common/quantity';
import { jobUidOf, shownAs, type WorkRecord } from '@/lib/model/records';
import { DESTRUCTIVE_EFFECTS, type Effect, EFFECTS } from '@/lib/model/vocabulary';
import type { AffectedRecord } from '@/lib/schedulers/plan';
import { isService } from '@/lib/schedulers/shared/owners';

const FREEING_EFFECTS: readonly Effect[] = ['evicted', 'lost', 'cancelled', 'losesReservation'];

function byJob(work: WorkRecord[]): AffectedJob[] {
  const jobs = new Map<string, AffectedJob>();
  // A batch Job has no `topOwner`, which spares a flood of them the look at their kind.
  const services = work.filter((one) => one.topOwner && isService(one));
  const others = services.length > 0 ? work.filter((one) => !one.topOwner || !isService(one)) : work;
  for (const one of [...services, ...others]) {
    const key = jobUidOf(one);
    if (!jobs.has(key) && jobs.size >= LIMITS.impactSample) continue;
    const { kind, name } = shownAs(one);
    const job = remembered(jobs, key, () => {
      const { namespace, uid: workload } = one;
      return { kind, namespace, name, service: isService(one), count: 0, workload, requests: {} };
    });
    job.count++;
    addAmounts(job.requests, one.requests);
  }
  return [...jobs.values()];
}

export function summarize(affected: Omit<AffectedRecord, 'effect'>[]): EffectSummary {
  const namespaces = new Map<string, number>();
  const requests: Amounts = {};
  const named = affected.filter(({ unnamed }) => !unnamed).map(({ work }) => work);
  for (const { namespace } of named) namespaces.set(namespace, (namespaces.get(namespace) ?? 0) + 1);
  for (const { work } of affected) addAmounts(requests, work.requests);
  const sample = named
    .slice(0, LIMITS.impactSample)
    .map(({ uid, namespace, name, owner, topOwner, state, requests }) => ({
      uid,
      namespace,
      name,
      owner: owner && { kind: owner.kind, name: owner.name },
      topOwner: topOwner && { kind: topOwner.kind, name: topOwner.name },
      state,
      requests,
    }));
  return {
    count: affected.length,
    sample,
    jobs: byJob(named),
    namespaces: Object.fromEntries(namespaces),
    requests,
  };
}

/** Work that several plans touch counts once, under the worst that happens to it. */
export function mergeAffected(lists: AffectedRecord[][]): AffectedRecord[] {
  const worst = new Map<WorkRecord['uid'], AffectedRecord>();
  for (const list of lists)
    for (const one of list) {
      const held = worst.get(one.work.uid);
      if (!held || EFFECTS.indexOf(one.effect) < EFFECTS.indexOf(held.effect)) worst.set(one.work.uid, one);
    }
  return [...worst.values()];
}

export function impactOf(affected: AffectedRecord[]): Impact {
  const under = new Map<Effect, AffectedRecord[]>(EFFECTS.map((effect) => [effect, []]));
  for (const one of affected) under.get(one.effect)?.push(one);
  return Object.fromEntries([...under].map(([effect, some]) => [effect, summarize(some)])) as Impact;
}

/** The effects that occur, as a record keeps them. */
export function countsOf(impact: Impact): Partial<Record<Effect, number>> {
  return Object.fromEntries(
    EFFECTS.flatMap((effect) => (impact[effect].count > 0 ? [[effect, impact[effect].count]] : [])),
  );
}

export function costOf(
  affected: AffectedRecord[],
  now: number,
): Pick<Preview, 'freed' | 'runningHoursAtRisk' | 'destructive'> {
  const freed: Amounts = {};
  let runningMs = 0;
  let destructive = false;
  for (const { work, effect } of affected) {
    if (FREEING_EFFECTS.includes(effect))
      for (const [, amounts] of work.booked ?? []) addAmounts(freed, amounts);
    if (!DESTRUCTIVE_EFFECTS.includes(effect)) continue;
    destructive = true;
    if (work.state === 'admitted' && work.admittedAt)
      runningMs += Math.max(0, now - Date.parse(work.admittedAt));
  }
  return { freed, destructive, runningHoursAtRisk: Math.round((runningMs / HOUR_MS) * 100) / 100 };
}
