import { isNowhere } from '@/lib/auth/rbac/access';
import type { SchedulerSource } from '@/lib/cluster/source';
import { meets, parseSelector } from '@/lib/kube/label-selector';
import { inSlices } from '@/lib/kube/slices';
import { isoTime } from '@/lib/model/common/clock';
import { remembered } from '@/lib/model/common/intern';
import { searchWords } from '@/lib/model/common/words';
import { inScope, jobUidOf, shownAs, type WorkRecord } from '@/lib/model/records';
import type { WorkloadFilter } from '@/lib/model/workloads/workload';
import { adaptersNamed } from '@/lib/schedulers/shared/owners';
import type { Explainer } from '@/lib/schedulers/work';
import { sourceFor, type ViewerContext } from './context';
import { isRepeat } from './copies';

/** One source as one viewer sees it. */
export interface WorkSource extends ViewerContext {
  source: SchedulerSource;
}

export interface FoundWork {
  from: WorkSource;
  work: WorkRecord;
}

/** Gives each source's explainer. Explainers go out of date, so make a new one for each read. */
export type Explainers = (from: WorkSource) => Explainer;

export function explainers(): Explainers {
  const made = new Map<SchedulerSource, Explainer>();
  return ({ source, access }) =>
    remembered(made, source, () => source.driver.work.explainer((queue) => access.seesQueue(source, queue)));
}

export function isWaiting({ state }: WorkRecord): boolean {
  return state === 'pending' || state === 'reserved';
}

export function flavorsOf({ booked = [] }: WorkRecord): string[] {
  return booked.map(([flavor]) => flavor).filter(Boolean);
}

export function workerOf(source: SchedulerSource, work: WorkRecord): string | undefined {
  return source.driver.dispatcher?.placementOf(work)?.worker;
}

export function lacksQueue(source: SchedulerSource, work: WorkRecord): boolean {
  return source.watches.knowsAllQueues && !source.store.queue(work.queue);
}

type Test = (work: WorkRecord) => boolean;

/** The names by which people know it: its job's, those in between, and that of what created the job. */
function someName(work: WorkRecord, test: (named: { kind: string; name: string }) => boolean): boolean {
  const { owner, topOwner, otherOwners, createdBy } = work;
  return (
    test(owner ?? work) ||
    (topOwner !== undefined && test(topOwner)) ||
    (createdBy !== undefined && test(createdBy)) ||
    (otherOwners?.some(test) ?? false)
  );
}

/** Names are lower case already, so the common search builds no text. */
function wordTest(word: string): Test {
  if (word.includes('/')) {
    const [type = '', start = ''] = word.split('/');
    const kinds = adaptersNamed(type).map(({ kind }) => kind);
    return (work) =>
      `${work.namespace}/${work.name}`.includes(word) ||
      someName(
        work,
        ({ kind, name }) =>
          (kinds.includes(kind) && name.startsWith(start)) ||
          `${work.namespace}/${name} ${kind.toLowerCase()}/${name}`.includes(word),
      );
  }
  const kinds = new Map<string, boolean>();
  const isInName = ({ name }: { name: string }): boolean => name.includes(word);
  return (work) => {
    const { kind } = shownAs(work);
    return (
      someName(work, isInName) ||
      work.name.includes(word) ||
      work.namespace.includes(word) ||
      work.queue.includes(word, word.includes(':') ? 0 : work.queue.indexOf(':')) ||
      work.uid === word ||
      remembered(kinds, kind, () => kind.toLowerCase().includes(word))
    );
  };
}

/** The cheapest first. */
function testsOf(filter: WorkloadFilter, from: WorkSource, explain: Explainers): Test[] {
  const { namespace, state, flavor, ownerKind, job, label, why, suspension, queueMissing, q } = filter;
  const { waitingLongerThan, user, worker } = filter;
  const scope = from.access.workScope(from.source);
  const kinds = ownerKind?.map((kind) => kind.toLowerCase());
  const requirements = label && parseSelector(label.join(','));
  // Kubernetes writes whole seconds, so the text of its times sorts as they do.
  const waitedSince = `${isoTime(Math.max(0, from.cluster.clock.now() - (waitingLongerThan ?? 0))).slice(0, 19)}Z`;
  const tests: (Test | false | undefined)[] = [
    scope !== 'all' && ((work) => inScope(scope, work.namespace)),
    state && ((work) => state.includes(work.state)),
    namespace && ((work) => namespace.includes(work.namespace)),
    user && ((work) => user.includes(work.user ?? '')),
    suspension && ((work) => suspension.includes(work.suspension?.set ?? '')),
    waitingLongerThan !== undefined && ((work) => isWaiting(work) && work.waitingSince <= waitedSince),
    flavor && (({ booked = [] }) => booked.some(([name]) => flavor.includes(name))),
    job && ((work) => job.includes(jobUidOf(work))),
    kinds &&
      ((work) => [shownAs(work), work.owner].some((one) => kinds.includes(one?.kind.toLowerCase() ?? ''))),
    requirements && (({ labels = {} }) => requirements.every((one) => meets(labels, one))),
    queueMissing !== undefined && ((work) => lacksQueue(from.source, work) === queueMissing),
    worker && ((work) => worker.includes(workerOf(from.source, work) ?? '')),
    ...searchWords(q).map(wordTest),
    why && ((work) => (why as string[]).includes(explain(from).why(work)?.code ?? '')),
  ];
  return tests.filter((test) => typeof test === 'function');
}

/** For work that names no queue, the queue id ends in a colon. */
function sourceOfWorkIn({ cluster }: ViewerContext, id: string): SchedulerSource {
  return (id.endsWith(':') && cluster.sourceOf(`${id}unnamed`)) || sourceFor(cluster, id);
}

function candidates(
  source: SchedulerSource,
  context: ViewerContext,
  queues: string[] | undefined,
): Iterable<WorkRecord> | undefined {
  if (!queues) return source.store.workIn(context.access.workScope(source));
  const own = queues
    .filter((id) => sourceOfWorkIn(context, id) === source)
    .map((id) => source.store.workOf(id));
  // A LocalQueue's work is its ClusterQueue's too.
  return own.length > 1 ? new Set(own.flat()) : own[0];
}

/** Calls `visit`, in slices, for all that the viewer sees and the filter matches. False when no source can be read. */
export async function searchWork(
  contexts: ViewerContext[],
  filter: WorkloadFilter,
  explain: Explainers,
  visit: (work: WorkRecord, from: WorkSource) => void,
): Promise<boolean> {
  let [readable, unreadable] = [false, false];
  for (const context of contexts) {
    for (const source of context.cluster.sources) {
      const all = candidates(source, context, filter.queue);
      if (!all || source.watches.absent) continue;
      if (source.watches.coverage === 'none' || isNowhere(context.access.workScope(source))) {
        unreadable = true;
        continue;
      }
      readable = true;
      const from = { ...context, source };
      const tests = testsOf(filter, from, explain);
      if (contexts.length > 1) tests.push((work) => !isRepeat(contexts, source, work));
      await inSlices(all, (work) => tests.every((test) => test(work)) && visit(work, from));
    }
  }
  return readable || !unreadable;
}

/** The same filters for work from the ledger, which has already applied those by queue and by flavor. */
export function matchingDeleted(deleted: FoundWork[], filter: WorkloadFilter): FoundWork[] {
  if (filter.why || filter.queueMissing) return [];
  const bySource = new Map<SchedulerSource, Test[]>();
  const rest = { ...filter, flavor: undefined, queueMissing: undefined };
  return deleted.filter(({ from, work }) =>
    remembered(bySource, from.source, () => testsOf(rest, from, explainers())).every((test) => test(work)),
  );
}
