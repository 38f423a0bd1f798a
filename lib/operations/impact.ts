import { inSlices } from '@/lib/kube/slices';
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

/** Sums up one effect, a workload at a time. Services come first among the jobs. */
class EffectSum {
  private count = 0;
  private readonly namespaces = new Map<string, number>();
  private readonly requests: Amounts = {};
  private readonly sample: EffectSummary['sample'] = [];
  private readonly services = new Map<string, AffectedJob>();
  private readonly others = new Map<string, AffectedJob>();

  get summary(): EffectSummary {
    const { count, sample, requests } = this;
    const jobs = [...this.services.values(), ...this.others.values()].slice(0, LIMITS.impactSample);
    return { count, sample, jobs, namespaces: Object.fromEntries(this.namespaces), requests };
  }

  add({ work, unnamed }: Omit<AffectedRecord, 'effect'>): void {
    const { uid, namespace, name, owner, topOwner, state, requests } = work;
    this.count++;
    addAmounts(this.requests, requests);
    if (unnamed) return;
    this.namespaces.set(namespace, (this.namespaces.get(namespace) ?? 0) + 1);
    if (this.sample.length < LIMITS.impactSample)
      this.sample.push({
        uid,
        namespace,
        name,
        owner: owner && { kind: owner.kind, name: owner.name },
        topOwner: topOwner && { kind: topOwner.kind, name: topOwner.name },
        state,
        requests,
      });
    // A batch Job has no `topOwner`, which spares a flood of them the look at their kind.
    const jobs = topOwner && isService(work) ? this.services : this.others;
    const key = jobUidOf(work);
    if (jobs.size >= LIMITS.impactSample && !jobs.has(key)) return;
    const job = remembered(jobs, key, () => {
      const { kind, name } = shownAs(work);
      return { kind, namespace, name, service: isService(work), count: 0, workload: uid, requests: {} };
    });
    job.count++;
    addAmounts(job.requests, requests);
  }
}

export function summarize(affected: Omit<AffectedRecord, 'effect'>[]): EffectSummary {
  const sum = new EffectSum();
  for (const one of affected) sum.add(one);
  return sum.summary;
}

/** Work that several plans touch counts once, under the worst that happens to it. */
export async function mergeAffected(lists: AffectedRecord[][]): Promise<AffectedRecord[]> {
  const worst = new Map<WorkRecord['uid'], AffectedRecord>();
  await inSlices(lists, (list) => {
    for (const one of list) {
      const held = worst.get(one.work.uid);
      if (!held || EFFECTS.indexOf(one.effect) < EFFECTS.indexOf(held.effect)) worst.set(one.work.uid, one);
    }
  });
  return [...worst.values()];
}

function impactSum(): { add(one: AffectedRecord): void; impact(): Impact } {
  const sums = new Map(EFFECTS.map((effect) => [effect, new EffectSum()]));
  return {
    add: (one) => sums.get(one.effect)?.add(one),
    impact: () => Object.fromEntries([...sums].map(([effect, { summary }]) => [effect, summary])) as Impact,
  };
}

export function impactOf(affected: AffectedRecord[]): Impact {
  const { add, impact } = impactSum();
  affected.forEach(add);
  return impact();
}

/** The same, for what may be all the work of a cluster. */
export async function impactInSlices(affected: AffectedRecord[]): Promise<Impact> {
  const { add, impact } = impactSum();
  await inSlices(affected, add);
  return impact();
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
