import { inSlices } from '@/lib/kube/slices';
import type { ParsedWorkAction } from '@/lib/model/actions/workload-action';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import { plural } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { jobUidOf } from '@/lib/model/records';
import { holdsQuota, isBehind, type WorkAction } from '@/lib/model/vocabulary';
import type { WorkloadFilter } from '@/lib/model/workloads/workload';
import type { Write } from '@/lib/schedulers/plan';
import { distinctWrites } from '@/lib/schedulers/shared/owners/jobs';
import type { WorkIntent } from '@/lib/schedulers/work';
import { sourcesOf, type ViewerContext } from '@/lib/viewer/context';
import { findWork } from '@/lib/viewer/find-work';
import { explainers, type FoundWork, searchWork } from '@/lib/viewer/work-search';
import { Exceptions, SKIPS } from './exceptions';
import {
  addMark,
  type Agreed,
  decodeWorkPlan,
  encodeWorkPlan,
  findMark,
  hasStartedSince,
} from './plan-token';
import { needsWholeJob, obstacleInJob, skipFor, withOtherReplicas } from './whole-jobs';

/** What is acted on at once: one workload, or all those of a job where the action cannot be confined to one. */
export type Unit = [FoundWork, ...FoundWork[]];

/** The work that a request would act on now. */
export interface Selection {
  intent: WorkIntent;
  units: Unit[];
  /** All the workloads in `units`. */
  count: number;
  skips: Exceptions;
  plan: string;
  /** Where the chosen work lies, unless that is in too many places to list. */
  places: { queues: string[]; namespaces: string[] } | undefined;
}

const MAX_PLACES = 50;

/** "Move 12 workloads to research". */
export function titleOf(intent: WorkIntent, count: number): string {
  const what = plural(count, 'workload');
  return {
    suspend: `Suspend ${what}`,
    resume: `Resume ${what}`,
    cancel: `Cancel ${what}`,
    move: `Move ${what} to ${queueLabel(intent.queue ?? '')}`,
    prioritize: `Give ${what} the priority ${intent.priorityClass ?? intent.priority}`,
  }[intent.action];
}

/** Whether it is worse for work that has started than for work that waits. */
export function stopsWork(action: WorkAction): boolean {
  return action === 'cancel' || action === 'suspend';
}

function holdsAnyQuota(unit: Unit): boolean {
  return unit.some(({ work }) => holdsQuota(work.state));
}

/** In order, and each once. */
export function writesFor(unit: Unit, intent: WorkIntent): Write[] {
  const writes = unit.flatMap(({ from, work }) => from.source.driver.work.writes(work, intent));
  return unit.length > 1 ? distinctWrites(writes) : writes;
}

function intentOf({ action, queue, priority, priorityClass }: ParsedWorkAction): WorkIntent {
  const intent = {
    action,
    queue: queue ?? undefined,
    priority: priority ?? undefined,
    priorityClass: priorityClass ?? undefined,
  };
  if ((action === 'move') !== (intent.queue !== undefined))
    throw new Problem('badRequest', 'queue: a move needs it, and no other action takes it.');
  if (
    Number(intent.priority !== undefined) + Number(intent.priorityClass !== undefined) !==
    Number(action === 'prioritize')
  )
    throw new Problem(
      'badRequest',
      'priorityClass, priority: prioritize needs one of them, and no other action takes any.',
    );
  return intent;
}

function filterOf({ action, filter, workloads }: ParsedWorkAction): WorkloadFilter | undefined {
  if (Boolean(filter) === Boolean(workloads))
    throw new Problem('badRequest', 'Give either workloads or a filter.');
  if (!filter || filter.state) return filter ?? undefined;
  if (action === 'resume') return { ...filter, state: ['suspended'] };
  // It would answer that nothing needs doing, while the pool's work runs on.
  if (filter.flavor || filter.worker || filter.suspension)
    throw new Problem(
      'badRequest',
      'filter.state: the default is pending work, which is in no flavor, on no worker and in no suspended set. Name the states.',
    );
  return { ...filter, state: ['pending'] };
}

async function search(context: ViewerContext, filter: WorkloadFilter): Promise<FoundWork[]> {
  const found: FoundWork[] = [];
  if (await searchWork([context], filter, explainers(), (work, from) => found.push({ from, work })))
    return found;
  const sources = sourcesOf([context]).filter(({ status }) => status !== 'absent');
  const passing = sources.find(({ status }) => isBehind(status));
  throw new Problem(
    passing ? 'clusterUnreachable' : 'forbidden',
    `The workloads cannot be read, so none can be chosen. ${(passing ?? sources[0])?.message ?? ''}`.trim(),
  );
}

/** Of the work that was agreed to, that which is still as it was shown. */
async function stillAgreed(
  all: FoundWork[],
  matching: FoundWork[],
  agreed: Agreed,
  action: WorkAction,
  skips: Exceptions,
): Promise<FoundWork[]> {
  const matches = new Map(matching.map((found) => [found.work.uid, found]));
  const kept: FoundWork[] = [];
  let unseen = agreed.idle.size + agreed.holding.size;
  await inSlices(all, (earlier) => {
    // `matching` was read after `all`.
    const found = matches.get(earlier.work.uid) ?? findWork([earlier.from], earlier.work.uid);
    if (!found) return;
    const { work } = found;
    const previewed = findMark(agreed, work, action);
    if (!previewed) return;
    unseen--;
    const started = hasStartedSince(previewed, work);
    if (previewed === 'ofOtherJob') skips.add(SKIPS.otherJob, work);
    else if (started && (stopsWork(action) || !matches.has(work.uid))) skips.add(SKIPS.admitted, work);
    else if (!matches.has(work.uid)) skips.add(SKIPS.changed, work);
    else kept.push(found);
  });
  for (; unseen > 0; unseen--) skips.add(SKIPS.gone);
  return kept;
}

export async function selectWork(context: ViewerContext, request: ParsedWorkAction): Promise<Selection> {
  const intent = intentOf(request);
  const filter = filterOf(request);
  const uids = [...new Set(request.workloads)].sort();
  const subject = [context.cluster.name, intent, Object.entries(filter ?? {}).sort(), uids];
  if (request.scope === 'job') subject.push(request.scope);
  const agreed = request.plan && !request.dryRun ? decodeWorkPlan(request.plan, subject) : undefined;
  const skips = new Exceptions();

  const all = filter && agreed ? await search(context, {}) : undefined;
  let chosen = filter ? await search(context, filter) : uids.flatMap((uid) => findWork([context], uid) ?? []);
  const missing = filter ? 0 : uids.length - chosen.length;
  if (request.scope === 'job') chosen = withOtherReplicas(chosen);
  if (agreed) chosen = await stillAgreed(all ?? chosen, chosen, agreed, intent.action, skips);
  else for (let count = 0; count < missing; count++) skips.add(SKIPS.gone);
  if (chosen.length > LIMITS.workloadsPerAction) {
    throw new Problem(
      'tooLarge',
      `One action takes at most ${plural(LIMITS.workloadsPerAction, 'workload')}. Narrow the filter.`,
    );
  }

  const stale = context.cluster.sources.filter((source) => isBehind(source.describe().status));
  const units: Unit[] = [];
  const wholeJobs = new Map<string, Unit>();
  const [queues, namespaces] = [new Set<string>(), new Set<string>()];
  await inSlices(chosen, (found) => {
    const { work, from } = found;
    queues.add(work.queue);
    namespaces.add(work.namespace);
    const skip = stale.includes(from.source) ? SKIPS.stale : skipFor(found, intent);
    if (skip) return skips.add(skip, work);
    if (!needsWholeJob(found, intent)) return units.push([found]);
    const job = `${work.namespace} ${jobUidOf(work)}`;
    return wholeJobs.get(job)?.push(found) ?? wholeJobs.set(job, [found]);
  });
  for (const unit of wholeJobs.values()) {
    const obstacle = obstacleInJob(unit, intent);
    // The preview had the whole job, so its replicas have changed since.
    if (obstacle) for (const { work } of unit) skips.add(agreed ? SKIPS.jobChanged : obstacle, work);
    else units.push(unit);
  }

  const marks: Agreed = { idle: new Set(), holding: new Set() };
  await inSlices(units, (unit) => {
    for (const { work } of unit) addMark(marks, work, intent.action);
  });
  // Waiting work goes first, or it would start on the quota that the running work gives back.
  const inOrder = [false, true].flatMap((holds) => units.filter((unit) => holdsAnyQuota(unit) === holds));
  const count = units.reduce((sum, unit) => sum + unit.length, 0);
  for (const { queue, namespace } of skips.sampled) {
    queues.add(queue);
    namespaces.add(namespace);
  }
  const listable = Math.max(queues.size, namespaces.size) <= MAX_PLACES;
  const places = listable ? { queues: [...queues], namespaces: [...namespaces] } : undefined;
  return { intent, units: inOrder, count, skips, places, plan: encodeWorkPlan(subject, marks) };
}
