import { MINUTE_MS } from '@/lib/model/common/clock';
import { remembered } from '@/lib/model/common/intern';
import { compareNames } from '@/lib/model/common/words';
import { shownAs, type WorkRecord } from '@/lib/model/records';
import { countAll, isUnfinished, noCounts } from '@/lib/model/vocabulary';
import type {
  WorkloadFacets,
  WorkloadGroup,
  WorkloadGroupQuery,
  WorkloadGroups,
} from '@/lib/model/workloads/workload';
import { sourcesOf, type ViewerContext } from '@/lib/viewer/context';
import {
  type Explainers,
  explainers,
  flavorsOf,
  searchWork,
  workerOf,
  type WorkSource,
} from '@/lib/viewer/work-search';

const MAX_GROUPS = 200;
const MAX_OPTIONS = 2000;
const CHARTED_MINUTES = 15;
const AVERAGED_MINUTES = 5;

type ValuesOf = (work: WorkRecord, from: WorkSource) => (string | undefined)[];

function valuesBy(by: string, explain: Explainers): ValuesOf {
  const key = by.slice('label:'.length);
  const known: Record<string, ValuesOf> = {
    namespace: ({ namespace }) => [namespace],
    ownerKind: (work) => [shownAs(work).kind],
    queue: ({ queue }) => [queue],
    flavor: flavorsOf,
    why: (work, from) => [explain(from).why(work)?.code],
    suspension: ({ suspension }) => [suspension?.set],
  };
  return known[by] ?? (({ labels = {} }) => [Object.hasOwn(labels, key) ? labels[key] : undefined]);
}

/** Who the work belongs to, and how fast it arrives: what it takes to find the source of a flood. */
export async function groupWorkloads(
  contexts: ViewerContext[],
  query: WorkloadGroupQuery,
): Promise<WorkloadGroups> {
  const explain = explainers();
  const valuesOf = valuesBy(query.by, explain);
  const now = contexts[0]?.cluster.clock.now() ?? 0;
  const chartedSince = new Date(now - CHARTED_MINUTES * MINUTE_MS).toISOString();
  const groups = new Map<string | null, WorkloadGroup>();
  let total = 0;

  const readable = await searchWork(contexts, query, explain, (work, from) => {
    total++;
    const minutesAgo =
      work.createdAt > chartedSince
        ? Math.max(0, Math.floor((now - Date.parse(work.createdAt)) / MINUTE_MS))
        : Infinity;
    const values = valuesOf(work, from);
    for (const value of values.length > 0 ? values : [undefined]) {
      const group = remembered(groups, value ?? null, () => ({
        value: value ?? null,
        total: 0,
        counts: noCounts(),
        arrivalsPerMinute: 0,
        arrivals: new Array<number>(CHARTED_MINUTES).fill(0),
        suspension: query.by === 'suspension' ? work.suspension : undefined,
      }));
      group.total++;
      if (isUnfinished(work.state)) group.counts[work.state]++;
      const slot = CHARTED_MINUTES - 1 - minutesAgo;
      if (slot >= 0) group.arrivals[slot] = (group.arrivals[slot] ?? 0) + 1;
    }
  });

  const largest = [...groups.values()]
    .sort(
      (a, b) =>
        countAll(b.counts) - countAll(a.counts) ||
        b.total - a.total ||
        compareNames(a.value ?? '', b.value ?? ''),
    )
    .slice(0, MAX_GROUPS);
  for (const group of largest)
    group.arrivalsPerMinute =
      group.arrivals.slice(-AVERAGED_MINUTES).reduce((a, b) => a + b) / AVERAGED_MINUTES;
  return {
    by: query.by,
    groups: largest,
    groupCount: groups.size,
    total: readable ? total : null,
    sources: sourcesOf(contexts),
  };
}

export async function workloadFacets(contexts: ViewerContext[]): Promise<WorkloadFacets> {
  const [namespaces, flavors, kinds] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const [users, workers] = [new Set<string>(), new Set<string>()];
  const labelSets = new Set<WorkRecord['labels']>();
  const sources = new Set<WorkSource>();
  await searchWork(contexts, {}, explainers(), (work, from) => {
    sources.add(from);
    namespaces.add(work.namespace);
    kinds.add(shownAs(work).kind);
    labelSets.add(work.labels);
    if (work.user) users.add(work.user);
    const worker = workerOf(from.source, work);
    if (worker) workers.add(worker);
    if (work.booked) for (const flavor of flavorsOf(work)) flavors.add(flavor);
  });
  const sorted = (values: Set<string>): string[] => [...values].sort(compareNames).slice(0, MAX_OPTIONS);
  // A class can be named after a tenant, and is of use only to someone who changes priorities.
  const classes = [...sources]
    .filter(({ access, source }) => access.workScope(source) === 'all')
    .flatMap(({ source }) =>
      source.driver.work.priorityClasses().map((one) => ({ ...one, scheduler: source.scheduler.name })),
    );
  return {
    namespaces: sorted(namespaces),
    flavors: sorted(flavors),
    ownerKinds: sorted(kinds),
    labelKeys: sorted(new Set([...labelSets].flatMap((labels = {}) => Object.keys(labels)))),
    users: sorted(users),
    workers: sorted(workers),
    priorityClasses: classes.sort((a, b) => b.value - a.value).slice(0, MAX_OPTIONS),
  };
}
