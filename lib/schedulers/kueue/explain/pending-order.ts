import { meets } from '@/lib/kube/label-selector';
import { type PendingOrder } from '@/lib/model/records';
import { byRank } from '@/lib/model/workloads/pending-order';
import { NAMESPACE_NAME_LABEL } from '../resources';
import type { KueueState } from '../state';
import type { KueueQueue, KueueWork } from '../types';

export function grantorOf({ records }: KueueState, work: KueueWork): KueueQueue | undefined {
  return records.queue(work.heldIn ?? records.queue(work.queue)?.parent ?? '');
}

export function selectsNamespace(
  { admissionResources }: KueueState,
  queue: KueueQueue,
  namespace: string,
): boolean | undefined {
  return selectorMatches(queue, namespace, admissionResources.namespaceLabels.get(namespace));
}

/** Whether the queue's namespaceSelector matches. Undefined if that depends on labels which cannot be read. */
export function selectorMatches(
  queue: KueueQueue,
  namespace: string,
  labels: Record<string, string> | undefined,
): boolean | undefined {
  const { namespaces } = queue.admits;
  if (!namespaces) return false;
  const testable = namespaces.filter(({ key }) => labels || key === NAMESPACE_NAME_LABEL);
  const known = { [NAMESPACE_NAME_LABEL]: namespace, ...labels };
  if (!testable.every((requirement) => meets(known, requirement))) return false;
  return testable.length === namespaces.length || undefined;
}

/** Falls back on Kueue's last message when the namespace's labels cannot be read. */
export function isSelected(
  schedulerState: KueueState,
  queue: KueueQueue,
  { namespace, facts }: KueueWork,
): boolean {
  return selectsNamespace(schedulerState, queue, namespace) ?? facts?.attempt.cause !== 'namespace';
}

/**
 * The pending orders of a ClusterQueue's LocalQueues, which merge into its own. Kueue skips stopped LocalQueues, and
 * namespaces that are not selected, even under StrictFIFO.
 */
export function linesOf(schedulerState: KueueState, queue: KueueQueue): PendingOrder<KueueWork>[] {
  return schedulerState.records
    .children(queue.id)
    .filter(({ own }) => own.stop === 'none')
    .map(({ id }) => schedulerState.records.lineOf(id))
    .filter(({ members: [first] }) => first && isSelected(schedulerState, queue, first));
}

export function backsOffUntil({ now }: KueueState, { facts }: KueueWork): string | undefined {
  return facts?.requeueAt && Date.parse(facts.requeueAt) > now() ? facts.requeueAt : undefined;
}

/** The work that Kueue would try first in each LocalQueue, by priority and age. */
export function headsOf(schedulerState: KueueState, lines: PendingOrder<KueueWork>[]): KueueWork[] {
  return lines
    .flatMap(({ members }) => members.find((work) => !backsOffUntil(schedulerState, work)) ?? [])
    .sort(byRank);
}

// Kueue tries only one of a set of identical workloads, and that one is near the front of the pending order.
const SEARCHED_PER_LINE = 50;

export function frontOf({ members }: PendingOrder<KueueWork>): KueueWork[] {
  return members.slice(0, SEARCHED_PER_LINE);
}

/** The work near the front for which Kueue has reported a flavor assignment result. */
export function triedWork(line: PendingOrder<KueueWork>): KueueWork[] {
  return frontOf(line).filter(({ facts }) => facts?.attempt.ofFlavors);
}
