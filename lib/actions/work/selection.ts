import { inSlices } from '@/lib/kube/slices';
import { LIMITS } from '@/lib/model/limits';
import { Problem } from '@/lib/model/problem';
import { holdsQuota, isBehind, type WorkAction } from '@/lib/model/vocabulary';
import { plural } from '@/lib/model/words';
import type { WorkloadFilter } from '@/lib/model/workload';
import type { ParsedWorkAction } from '@/lib/model/workload-action';
import type { WorkIntent } from '@/lib/schedulers/work';
import type { Lens } from '@/lib/views/lens';
import { sourcesOf } from '@/lib/views/queues';
import { explainers, type FoundWork, searchWork } from '@/lib/views/work-search';
import { findWork, workRefusal } from '@/lib/views/workload';
import { Exceptions, SKIPS } from './exceptions';
import { type Agreed, decodeWorkPlan, encodeWorkPlan, markOf } from './plan-token';

/** The work that a request would act on now. */
export interface Selection {
  intent: WorkIntent;
  targets: FoundWork[];
  skips: Exceptions;
  plan: string;
}

/** Whether it is worse for work that has started than for work that waits. */
export function stopsWork(action: WorkAction): boolean {
  return action === 'cancel' || action === 'suspend';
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
  if (filter.flavor || filter.suspension)
    throw new Problem(
      'badRequest',
      'filter.state: the default is pending work, which is in no flavor and no suspended set. Name the states.',
    );
  return { ...filter, state: ['pending'] };
}

function search(lens: Lens, filter: WorkloadFilter): FoundWork[] {
  const found: FoundWork[] = [];
  if (searchWork([lens], filter, explainers(), (work, from) => found.push({ from, work }))) return found;
  const sources = sourcesOf([lens]).filter(({ status }) => status !== 'absent');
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
  const matches = new Set(matching.map(({ work }) => work));
  const kept: FoundWork[] = [];
  let unseen = agreed.idle.size + agreed.holding.size;
  await inSlices(all, (found) => {
    const { work } = found;
    const mark = markOf(work.uid);
    if (!agreed.idle.has(mark) && !agreed.holding.has(mark)) return;
    unseen--;
    const started = agreed.idle.has(mark) && holdsQuota(work.state);
    if (started && (stopsWork(action) || !matches.has(work))) skips.add(SKIPS.admitted, work);
    else if (!matches.has(work)) skips.add(SKIPS.changed, work);
    else kept.push(found);
  });
  for (; unseen > 0; unseen--) skips.add(SKIPS.gone);
  return kept;
}

export async function selectWork(lens: Lens, request: ParsedWorkAction): Promise<Selection> {
  const intent = intentOf(request);
  const filter = filterOf(request);
  const uids = [...new Set(request.workloads)].sort();
  const subject = [lens.cluster.name, intent, Object.entries(filter ?? {}).sort(), uids];
  const agreed = request.plan && !request.dryRun ? decodeWorkPlan(request.plan, subject) : undefined;
  const skips = new Exceptions();

  let chosen = filter ? search(lens, filter) : uids.flatMap((uid) => findWork([lens], uid) ?? []);
  if (agreed)
    chosen = await stillAgreed(filter ? search(lens, {}) : chosen, chosen, agreed, intent.action, skips);
  else for (let missing = uids.length - chosen.length; missing > 0; missing--) skips.add(SKIPS.gone);
  if (chosen.length > LIMITS.workloadsPerAction) {
    throw new Problem(
      'tooLarge',
      `One action takes at most ${plural(LIMITS.workloadsPerAction, 'workload')}. Narrow the filter.`,
    );
  }

  const stale = lens.cluster.sources.filter((source) => isBehind(source.describe().status));
  const targets: FoundWork[] = [];
  const marks: Agreed = { idle: new Set(), holding: new Set() };
  await inSlices(chosen, (found) => {
    const { work, from } = found;
    if (stale.includes(from.source)) return skips.add(SKIPS.stale, work);
    const refusal = workRefusal(found, intent);
    if (refusal)
      return skips.add(
        { code: refusal.redundant ? 'unchanged' : 'unavailable', message: refusal.reason },
        work,
      );
    targets.push(found);
    marks[holdsQuota(work.state) ? 'holding' : 'idle'].add(markOf(work.uid));
  });
  // Waiting work goes first, or it would start on the quota that the running work gives back.
  const inOrder = [false, true].flatMap((holds) =>
    targets.filter(({ work }) => holdsQuota(work.state) === holds),
  );
  return { intent, targets: inOrder, skips, plan: encodeWorkPlan(subject, marks) };
}
