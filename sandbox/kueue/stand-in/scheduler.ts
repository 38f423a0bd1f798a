import type { ControlLoop } from '../../support/control-loop';
import { memoize } from '../../support/memoize';
import type { LabelSelector, PodSetAssignment, Workload } from '../types';
import { formatAmounts, place, type Placement, totalRequests } from './flavors';
import { type Account, heldBy, openLedger } from './ledger';
import { findVictims, preempt, priorityOf } from './preemption';
import { type QuotaNode, usageOf } from './quota';
import {
  ADMITTED,
  allReady,
  checkStates,
  condition,
  conditionOf,
  has,
  isPending,
  update,
} from './workload-status';
import type { World } from './world';

/** One ClusterQueue's waiting Workloads, in order. */
interface Line {
  account: Account;
  waiting: Workload[];
}

const PREEMPTING = '. Pending the preemption of';

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** Creation times are to the second, and Kueue breaks ties by UID. */
function byRank(a: Workload, b: Workload): number {
  return (
    priorityOf(b) - priorityOf(a) ||
    compare(a.metadata.creationTimestamp, b.metadata.creationTimestamp) ||
    compare(a.metadata.uid, b.metadata.uid)
  );
}

/** An absent selector matches nothing, an empty one everything. */
function matches(selector: LabelSelector | undefined, labels: Record<string, string> = {}): boolean {
  if (!selector) return false;
  const equal = Object.entries(selector.matchLabels ?? {}).every(([key, value]) => labels[key] === value);
  const expressions = (selector.matchExpressions ?? []).every(({ key, operator, values }) => {
    const found = operator.endsWith('In') ? !!values?.includes(labels[key] ?? '') : key in labels;
    return found === (operator === 'In' || operator === 'Exists');
  });
  return equal && expressions;
}

function isSelected(world: World, { queue }: Account, workload: Workload): boolean {
  return matches(
    queue.spec.namespaceSelector,
    world.namespaces.get(workload.metadata.namespace ?? '')?.metadata.labels,
  );
}

function tryToPlace(world: World, account: Account, workload: Workload): Placement {
  return isSelected(world, account, workload)
    ? place(world, account.queue, account.quota, workload)
    : { refusal: "Workload namespace doesn't match ClusterQueue selector" };
}

const shapeOf = memoize((workload: Workload): string => {
  const podSets = workload.spec.podSets.map((podSet) => [
    totalRequests(podSet),
    podSet.template.spec.nodeSelector,
  ]);
  return JSON.stringify([workload.metadata.namespace, priorityOf(workload), podSets]);
});

async function reserve(
  world: World,
  account: Account,
  workload: Workload,
  podSetAssignments: PodSetAssignment[],
): Promise<void> {
  const clusterQueue = account.queue.metadata.name;
  const checks = checkStates(workload, account.queue, podSetAssignments);
  const reserved = { reason: 'QuotaReserved', message: `Quota reserved in ClusterQueue ${clusterQueue}` };
  const cleared = (['Evicted', 'Preempted'] as const)
    .filter((type) => has(workload, type))
    .map((type) =>
      condition(type, false, { ...reserved, message: `Previously: ${conditionOf(workload, type)?.message}` }),
    );
  await update(
    world,
    workload,
    [condition('QuotaReserved', true, reserved), ...cleared, ...(allReady(checks) ? [ADMITTED] : [])],
    {
      admission: { clusterQueue, podSetAssignments },
      admissionChecks: checks.length > 0 ? checks : null,
      resourceRequests: null,
    },
  );
  world.workloadEvent(workload, reserved);
  if (allReady(checks))
    world.workloadEvent(workload, {
      reason: 'Admitted',
      message: `Admitted by ClusterQueue ${clusterQueue}`,
    });
}

async function explainWait(world: World, workload: Workload, message: string): Promise<void> {
  const resourceRequests = workload.spec.podSets.map((podSet) => ({
    name: podSet.name,
    resources: formatAmounts(totalRequests(podSet)),
  }));
  await update(world, workload, [condition('QuotaReserved', false, { reason: 'Pending', message })], {
    resourceRequests,
  });
  if (conditionOf(workload, 'QuotaReserved')?.reason === 'Pending') return;
  world.workloadEvent(workload, { type: 'Warning', reason: 'Pending', message });
}

/** The CRD lets through Workloads that describe no pods, which real Kueue's webhook would refuse. */
function describesPods({ spec }: Workload): boolean {
  return (
    Array.isArray(spec.podSets) &&
    spec.podSets.every(({ template }) => Array.isArray(template.spec?.containers))
  );
}

/** Work that has preempted keeps the head of its line. Else its victims would get the quota back, without end. */
function preemptorsFirst({ queue }: Account, waiting: Workload[]): Workload[] {
  const preempts = (workload: Workload): number =>
    Number(!!conditionOf(workload, 'QuotaReserved')?.message?.includes(PREEMPTING));
  return queue.spec.queueingStrategy === 'StrictFIFO'
    ? waiting
    : waiting.sort((a, b) => preempts(b) - preempts(a));
}

function formLines(world: World, ledger: Map<string, Account>): Line[] {
  const competing = world.workloads
    .all()
    .filter((workload) => isPending(workload) && conditionOf(workload, 'Requeued')?.status !== 'False')
    .filter(describesPods)
    .sort(byRank)
    .map((workload) => ({ workload, queue: world.clusterQueueOf(workload) }));
  return [...ledger.values()]
    .filter(({ queue }) => !world.inactivity(queue) && !world.isInCycle(queue))
    .map((account) => ({
      account,
      waiting: preemptorsFirst(
        account,
        competing.filter(({ queue }) => queue === account.queue).map(({ workload }) => workload),
      ),
    }));
}

/** Each line's head, those that need not borrow first. */
function takeHeads(world: World, lines: Line[]): { line: Line; head: Workload }[] {
  return lines
    .flatMap((line) => {
      const head = line.waiting.shift();
      if (!head) return [];
      const placement = tryToPlace(world, line.account, head);
      return { line, head, borrows: 'borrows' in placement && placement.borrows };
    })
    .sort((a, b) => Number(a.borrows) - Number(b.borrows) || byRank(a.head, b.head));
}

/** Plays Kueue's scheduler. It decides on one snapshot, then writes. */
export function schedule(world: World, loop: ControlLoop): Promise<void> {
  const ledger = openLedger(world);
  const lines = formLines(world, ledger);
  const writes: (() => Promise<void> | undefined)[] = [];
  // Victims leave one by one. What the first have freed is not lent again while the preemptor waits for the rest.
  const reclaimed: { root: QuotaNode; slot: string }[] = [];
  while (lines.some(({ waiting }) => waiting.length > 0)) {
    for (const { line, head } of takeHeads(world, lines)) {
      const { account } = line;
      const placement = tryToPlace(world, account, head);
      if ('assignments' in placement) {
        const usage = usageOf(placement.assignments);
        if (
          placement.borrows &&
          reclaimed.some(({ root, slot }) => root === account.quota.root && usage.has(slot))
        ) {
          line.waiting = [];
          continue;
        }
        account.quota.book(usage);
        writes.push(() => reserve(world, account, head, placement.assignments));
        continue;
      }
      const victims = isSelected(world, account, head) ? findVictims(world, ledger, account, head) : [];
      for (const { workload } of victims.filter(({ from }) => from !== account))
        for (const slot of heldBy(workload).keys()) reclaimed.push({ root: account.quota.root, slot });
      const pending = victims.length > 0 ? `${PREEMPTING} ${victims.length} workload(s)` : '';
      const message = placement.refusal + pending;
      writes.push(() =>
        loop.ifChanged(head, [message, ...victims], async () => {
          await preempt(world, account, head, victims);
          await explainWait(world, head, message);
        }),
      );
      // Work of the same shape is not even tried, so it keeps whatever conditions it had.
      const shape = shapeOf(head);
      const blocks = victims.length > 0 || account.queue.spec.queueingStrategy === 'StrictFIFO';
      line.waiting = blocks ? [] : line.waiting.filter((workload) => shapeOf(workload) !== shape);
    }
  }
  return loop.each(writes, (write) => write());
}
