import { collectDefaultMetrics, Counter, Gauge, Registry } from 'prom-client';
import { FULL_ACCESS } from '@/lib/auth/local';
import type { Cluster } from '@/lib/cluster/cluster';
import type { SchedulerSource } from '@/lib/cluster/source';
import { giveWay } from '@/lib/kube/slices';
import type { Evaluated } from '@/lib/ledger/budgets/evaluate';
import type { Ledger } from '@/lib/ledger/ledger';
import { VERSION } from '@/lib/model/common/version';
import { CONCERNS } from '@/lib/model/queues/attention';
import type { QueueRecord } from '@/lib/model/records';
import { COUNTED_STATES, isBehind, SOURCE_STATUSES } from '@/lib/model/vocabulary';
import type { ViewerContext } from '@/lib/viewer/context';
import { withoutRepeats } from '@/lib/viewer/copies';
import { concernsOf } from '@/lib/views/attention';
import type { Runtime } from './runtime';

export const METRICS_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

const SOURCE = ['cluster', 'scheduler'];
// Not `namespace`: Prometheus gives that label to the pod that it scrapes.
const QUEUE = [...SOURCE, 'kind', 'queue'];
const QUOTA = [...QUEUE, 'flavor', 'resource'];
const BUDGET = ['cluster', 'queue', 'budget_namespace', 'resource'];

const QUEUES_AT_ONCE = 25;
const HELP_AND_TYPE = /^# HELP .*\n# TYPE .*/;

const GRANTED = ['nominal', 'limit', 'borrowed', 'lendable', 'waiting'] as const;

/** Each with its help text and its labels. docs/operate/metrics.md lists them for users. */
const FAMILIES = {
  build_info: ['The version of Sluice.', ['version']],
  source_status: ['1 for the present status of a scheduler in a cluster.', [...SOURCE, 'status']],
  source_stale_seconds: ['For how long the data has not been kept up. 0 while it is.', SOURCE],
  workloads: ['Unfinished workloads, each counted once.', [...SOURCE, 'state']],
  workloads_without_queue: ['Unfinished workloads whose queue does not exist.', SOURCE],
  worker_active: ['1 while a manager can reach a worker cluster.', [...SOURCE, 'worker']],
  concerns: ['Entries of Needs attention.', ['cluster', 'code']],
  ledger_up: ['1 while the ledger can be written. Absent without a ledger.', []],
  ledger_backlog: ['Changes that are not written to the ledger yet.', []],
  budget_status: ['1 for the present status of a budget.', [...BUDGET, 'status']],
  budget_amount: ["A month's budget: hours of the resource in base units, or else money.", BUDGET],
  budget_used: ['How much of it is used this month.', BUDGET],
  budget_projected: ["How much will be used by the month's end, at the pace so far.", BUDGET],
  queue_info: ['Where a queue lies.', [...QUEUE, 'queue_namespace', 'queue_name', 'parent', 'cohort']],
  queue_state: ['1 for the present state of a queue.', [...QUEUE, 'state', 'inherited']],
  queue_state_since_timestamp_seconds: ['When that state began.', [...QUEUE, 'state', 'inherited']],
  queue_stalled: ['1 when a close, drain or delete will not end by itself.', [...QUEUE, 'state']],
  queue_workloads: ['Unfinished workloads that a queue counts.', [...QUEUE, 'state']],
  queue_oldest_pending_timestamp_seconds: ['When the longest wait in a queue began.', QUEUE],
  queue_quota_used: ['Booked by admitted work, in base units.', QUOTA],
  queue_quota_reserved: ['Booked by work that is not yet admitted.', QUOTA],
  queue_quota_nominal: ["The queue's own share.", QUOTA],
  queue_quota_limit: ['The most that it may book. +Inf when unlimited.', QUOTA],
  queue_quota_borrowed: ['Booked beyond its own share.', QUOTA],
  queue_quota_lendable: ['How much of its share others may borrow now.', QUOTA],
  queue_quota_waiting: ['Asked for by pending work, which may take any flavor.', QUOTA],
} satisfies Record<string, [string, string[]]>;

/** What is not known is left out, never exported as zero. */
type Report = (family: keyof typeof FAMILIES, labels: Record<string, string>, value: number | null) => void;

function seconds(time: string | undefined): number | null {
  return time ? Date.parse(time) / 1000 : null;
}

function reportQueue(report: Report, source: SchedulerSource, queue: QueueRecord): void {
  const { id, kind, name, namespace = '', parent = '', cohort = '' } = queue;
  const about = { cluster: source.cluster, scheduler: source.scheduler.name, kind, queue: id };
  const { state, since, inheritedFrom, progress, blockers } = source.queueStatus(queue);
  const inState = { ...about, state, inherited: String(inheritedFrom !== undefined) };
  report('queue_info', { ...about, queue_namespace: namespace, queue_name: name, parent, cohort }, 1);
  report('queue_state', inState, 1);
  report('queue_state_since_timestamp_seconds', inState, seconds(since));
  if (progress) report('queue_stalled', { ...about, state }, Number(blockers.some(({ stuck }) => stuck)));

  const tally = source.store.tally(id);
  for (const one of COUNTED_STATES) report('queue_workloads', { ...about, state: one }, tally.counts[one]);
  report('queue_oldest_pending_timestamp_seconds', about, seconds(tally.oldestPendingAt));
  // A queue that feeds its parent, such as a LocalQueue, shows the parent's quota. Do not count it twice.
  const figures = ['used', 'reserved', ...(queue.feedsParent ? [] : GRANTED)] as const;
  for (const quota of source.driver.quota.ofQueue(queue, tally)) {
    const labels = { ...about, flavor: quota.flavor ?? '', resource: quota.resource };
    for (const figure of figures)
      report(`queue_quota_${figure}`, labels, quota[figure] ?? (figure === 'limit' ? Infinity : null));
  }
}

function reportSource(report: Report, source: SchedulerSource, contexts: ViewerContext[]): void {
  const about = { cluster: source.cluster, scheduler: source.scheduler.name };
  const { status, since } = source.describe();
  for (const one of SOURCE_STATUSES)
    report('source_status', { ...about, status: one }, Number(one === status));
  const behind = isBehind(status);
  report(
    'source_stale_seconds',
    about,
    behind ? Math.max(0, source.schedulerState.now() - Date.parse(since)) / 1000 : 0,
  );
  // Prometheus would store stale figures as new ones, so nothing is exported during an outage.
  if (!source.watches.countsAreCurrent) return;
  const { withoutQueue, ...all } = source.store.total();
  const { counts } = withoutRepeats(contexts, source, all);
  for (const state of COUNTED_STATES) report('workloads', { ...about, state }, counts[state]);
  for (const { name: worker, status } of source.driver.dispatcher?.workers() ?? [])
    report('worker_active', { ...about, worker }, status === 'unknown' ? null : Number(status === 'active'));
  report('workloads_without_queue', about, source.watches.knowsAllQueues ? withoutQueue : null);
}

function reportConcerns(report: Report, context: ViewerContext): void {
  const { cluster } = context;
  if (!cluster.sources.every(({ watches }) => watches.absent || watches.countsAreCurrent)) return;
  const concerns = concernsOf(context);
  for (const code of CONCERNS)
    report('concerns', { cluster: cluster.name, code }, concerns.filter((one) => one.code === code).length);
}

/** A metric without labels would read 0 if it were merely left unset. */
function reportLedger(registry: Registry, report: Report, ledger: Ledger): void {
  if (!ledger.enabled)
    return ['up', 'backlog'].forEach((name) => registry.removeSingleMetric(`sluice_ledger_${name}`));
  report('ledger_up', {}, Number(ledger.status(false).status !== 'failing'));
  report('ledger_backlog', {}, ledger.backlog);
  const help = 'Writes to the ledger that failed.';
  new Counter({ name: 'sluice_ledger_failures_total', help, registers: [registry] }).inc(ledger.failures);
}

function reportBudgets(report: Report, budgets: Evaluated[], clusters: readonly Cluster[]): void {
  const isGranted = (cluster: string): boolean => clusters.some(({ name }) => name === cluster);
  for (const { budget, origins } of budgets) {
    const { cluster = '', queue = '', namespace = '', resource = '', status } = budget;
    if ((cluster && !isGranted(cluster)) || !origins.every((one) => isGranted(one.cluster))) continue;
    const about = { cluster, queue, budget_namespace: namespace, resource };
    report('budget_status', { ...about, status }, 1);
    for (const figure of ['amount', 'used', 'projected'] as const)
      report(`budget_${figure}`, about, budget[figure]);
  }
}

let processRegistry: Registry | undefined;

/** Collection starts at the first scrape, because watching the event loop costs a timer. */
function processMetrics(): Promise<string> {
  if (!processRegistry) collectDefaultMetrics({ register: (processRegistry = new Registry()) });
  return processRegistry.metrics();
}

/** Adds each family's samples to its text, and resets it. As objects, they take several times the memory. */
async function moveInto(
  texts: Map<string, Buffer[]>,
  registry: Registry,
  isWanted: (name: string) => boolean,
): Promise<void> {
  for (const { name } of registry.getMetricsAsArray().filter(({ name }) => isWanted(name))) {
    const text = await registry.getSingleMetricAsString(name);
    const parts = texts.get(name);
    if (parts) parts.push(Buffer.from(text.replace(HELP_AND_TYPE, '')));
    else texts.set(name, [Buffer.from(text)]);
    registry.getSingleMetric(name)?.reset();
  }
}

/**
 * Prometheus' text format. Made afresh for each scrape, so that a deleted queue leaves nothing behind. It stays in
 * pieces, since joining and sending the text of 20,000 queues would take four times its 66 MB.
 */
export async function renderMetrics(
  clusters: readonly Cluster[],
  { ledger, budgets }: Pick<Runtime, 'ledger' | 'budgets'>,
): Promise<(Buffer | string)[]> {
  const registry = new Registry();
  const gauges = new Map(
    Object.entries(FAMILIES).map(([family, [help, labelNames]]) => [
      family,
      new Gauge({ name: `sluice_${family}`, help, labelNames, registers: [registry] }),
    ]),
  );
  const report: Report = (family, labels, value) => {
    if (value !== null) gauges.get(family)?.set(labels, value);
  };
  report('build_info', { version: VERSION }, 1);
  reportLedger(registry, report, ledger);
  reportBudgets(report, budgets.latest, clusters);
  const contexts = clusters.map((cluster) => ({ cluster, access: FULL_ACCESS, readOnly: true }));
  for (const context of contexts) {
    for (const source of context.cluster.sources) reportSource(report, source, contexts);
    reportConcerns(report, context);
  }
  const texts = new Map<string, Buffer[]>();
  await moveInto(texts, registry, () => true);
  for (const source of clusters.flatMap(({ sources }) => sources)) {
    const queues = source.watches.countsAreCurrent ? [...source.store.queues()] : [];
    while (queues.length > 0) {
      for (const queue of queues.splice(0, QUEUES_AT_ONCE)) reportQueue(report, source, queue);
      await moveInto(texts, registry, (name) => name.startsWith('sluice_queue_'));
      await giveWay();
    }
  }
  return [...[...texts.values()].flatMap((parts) => [...parts, '\n\n']), await processMetrics()];
}
