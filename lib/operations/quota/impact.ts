// What a draft does to live work: the model of admission is settled as things are, and as they would be.

import type { SchedulerSource } from '@/lib/cluster/source';
import type { AdmissionRules, Pool, Shape } from '@/lib/forecast/admission';
import { inSlices } from '@/lib/kube/slices';
import { remembered } from '@/lib/model/common/intern';
import type { QuotaAnswer } from '@/lib/model/quota/change';
import type { QuotaEffect } from '@/lib/model/quota/vocabulary';
import type { WorkRecord } from '@/lib/model/records';
import { ADMISSION_RULES } from '@/lib/schedulers/admission';
import type { Excess, Projection } from '@/lib/schedulers/editor';
import { loadWork, workOfPool } from '@/lib/schedulers/shared/load-work';

export interface Comparison {
  source: SchedulerSource;
  before: Projection;
  after: Projection;
  /** The edited queues and cohorts, and all that share quota with them before or after. */
  ids: string[];
}

export interface Effects extends Pick<QuotaAnswer, 'preemptors' | 'borrowers'> {
  work: Record<QuotaEffect, WorkRecord[]>;
  /** The ids of the queues whose admission cannot be modelled. */
  unmodelled: string[];
}

/** By UID, because the watch can replace a record while this gives way to it. */
type Found = Map<string, WorkRecord>;

interface Settled extends Record<'starts' | 'preempted' | 'neverFits', Found> {
  /** By the victim's UID. */
  preemptors: Map<string, WorkRecord>;
}

function found(work: WorkRecord[]): Found {
  return new Map(work.map((one) => [one.uid, one]));
}

function onlyIn(after: Found, before: Found): WorkRecord[] {
  return [...after.values()].filter(({ uid }) => !before.has(uid));
}

async function settle(
  source: SchedulerSource,
  projection: Projection,
  ids: string[],
  workIn: (pool: Pool) => Promise<WorkRecord[]>,
): Promise<Settled> {
  const rules = ADMISSION_RULES.get(source.scheduler.name) as AdmissionRules;
  const settled: Settled = {
    starts: new Map(),
    preempted: new Map(),
    neverFits: new Map(),
    preemptors: new Map(),
  };
  const pools = new Map<string, Pool>();
  const covered = new Set<string>();
  await inSlices(ids, (id) => {
    const pool = covered.has(id) ? undefined : projection.poolOf(id);
    if (!pool || pools.has(pool.key)) return;
    pools.set(pool.key, pool);
    for (const member of pool.queues) covered.add(member);
  });
  for (const pool of pools.values()) {
    const [model, work] = [rules(pool.setup as never), await workIn(pool)];
    const state = model.start({
      admitted(job) {
        const one = work[job] as WorkRecord;
        if (!one.booked) settled.starts.set(one.uid, one);
      },
      evicted(job, by) {
        const [one, preemptor] = [work[job] as WorkRecord, work[by ?? -1]];
        settled.starts.delete(one.uid);
        if (!one.booked) return;
        settled.preempted.set(one.uid, one);
        if (preemptor) settled.preemptors.set(one.uid, preemptor);
      },
    });
    await loadWork(state, work, (one): Shape => {
      const shape = model.shapeOf(projection.requestOf(one));
      if (shape.neverFits && !one.booked) settled.neverFits.set(one.uid, one);
      return shape;
    });
    state.settle(source.schedulerState.now() / 1000);
  }
  const { starts = [], preempted = [] } = projection.reclaims?.(ids) ?? {};
  for (const one of starts) settled.starts.set(one.uid, one);
  for (const one of preempted) settled.preempted.set(one.uid, one);
  return settled;
}

async function excessIn(projection: Projection, ids: string[]): Promise<Excess[]> {
  const all: Excess[] = [];
  await inSlices(ids, (id) => void all.push(...projection.excessIn([id])));
  return all;
}

export async function effectsOf({ source, before, after, ids }: Comparison): Promise<Effects> {
  const { store } = source;
  const unmodelled = ids.filter((id) => store.queue(id) && !(before.poolOf(id) && after.poolOf(id)));
  const modelled = ids.filter((id) => !unmodelled.includes(id));
  // Both replays get the same work, so that what arrives between them is not taken for an effect.
  const lines = new Map<string, Promise<WorkRecord[]>>();
  const workIn = async (pool: Pool): Promise<WorkRecord[]> => {
    const parts: WorkRecord[][] = [];
    for (const id of pool.queues)
      parts.push(await remembered(lines, id, () => workOfPool(store, { ...pool, queues: [id] })));
    return ([] as WorkRecord[]).concat(...parts);
  };
  const [was, is] = [
    await settle(source, before, modelled, workIn),
    await settle(source, after, modelled, workIn),
  ];
  const [wasOver, isOver] = [await excessIn(before, ids), await excessIn(after, ids)];
  const over = (all: Excess[]): Found => found(all.flatMap(({ work }) => work));
  const exposed = (all: Excess[]): Found => over(all.filter(({ by }) => by.length > 0));
  const preempted = onlyIn(is.preempted, was.preempted);
  const preemptible = found([...preempted, ...onlyIn(exposed(isOver), exposed(wasOver))]);

  const preemptors = new Map<string, Set<string>>();
  const add = (queue: string, by: string[]): void => {
    for (const id of by) remembered(preemptors, queue, () => new Set<string>()).add(id);
  };
  const grantorOf = ({ queue, heldIn }: WorkRecord): string => {
    const record = store.queue(queue);
    return heldIn ?? (record && store.grantorOf(record)?.id) ?? queue;
  };
  for (const victim of preempted) {
    const preemptor = is.preemptors.get(victim.uid);
    if (preemptor) add(grantorOf(victim), [grantorOf(preemptor)]);
  }
  for (const { queue, work, by } of isOver) if (work.some(({ uid }) => preemptible.has(uid))) add(queue, by);

  const keyOf = ({ queue, flavor, resource }: QuotaAnswer['borrowers'][number]): string =>
    `${queue} ${flavor} ${resource}`;
  const borrowing = new Map(before.overdrawn(ids).map((one) => [keyOf(one), one]));
  const borrowers = after.overdrawn(ids).flatMap((one) => {
    const { borrowed = 0, loses = 0 } = borrowing.get(keyOf(one)) ?? {};
    return Math.min(one.loses, borrowed) > loses
      ? { ...one, borrowed, loses: Math.min(one.loses, borrowed) }
      : [];
  });
  return {
    work: {
      preempted,
      preemptible: [...preemptible.values()],
      neverFits: onlyIn(is.neverFits, was.neverFits),
      overQuota: onlyIn(over(isOver), over(wasOver)),
      starts: onlyIn(is.starts, was.starts),
    },
    preemptors: [...preemptors].map(([queue, by]) => ({ queue, by: [...by] })),
    borrowers,
    unmodelled,
  };
}
