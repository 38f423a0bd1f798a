import { meets } from '@/lib/kube/label-selector';
import { type PendingOrder } from '@/lib/model/records';
import { byRank } from '@/lib/model/workloads/pending-order';
import { NAMESPACE_NAME_LABEL } from '../resources';
import type { KueueState } from '../state';
import type { KueueQueue, KueueWork } from '../types';

export function grantorOf({ records }: KueueState, work: KueueWork): KueueQueue | undefined {
  return records.queue(work.heldIn ?? records.queue(work.queue)?.parent ?? '');
}

/** Undefined where that depends on labels which cannot be read. */
export function selectsNamespace(
  { admissionResources }: KueueState,
  queue: KueueQueue,
  namespace: string,
): boolean | undefined {
  const { namespaces } = queue.admits;
  if (!namespaces) return false;
  const labels = admissionResources.namespaceLabels.get(namespace);
  const testable = namespaces.filter(({ key }) => labels || key === NAMESPACE_NAME_LABEL);
  const known = { [NAMESPACE_NAME_LABEL]: namespace, ...labels };
  if (!testable.every((requirement) => meets(known, requirement))) return false;
  return testable.length === namespaces.length || undefined;
}

/** Without the namespace's labels, Kueue's word is all there is. */
export function isSelected(
  schedulerState: KueueState,
  queue: KueueQueue,
  { namespace, facts }: KueueWork,
): boolean {
  return selectsNamespace(schedulerState, queue, namespace) ?? facts?.attempt.cause !== 'namespace';
}

/**
 * A ClusterQueue's line is those of its LocalQueues, merged. Kueue forgets the work of a stopped one, and sets
 * aside that of a namespace which is not selected, even under StrictFIFO.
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

/** The work that Kueue would try first in each line, by priority and age. */
export function headsOf(schedulerState: KueueState, lines: PendingOrder<KueueWork>[]): KueueWork[] {
  return lines
    .flatMap(({ members }) => members.find((work) => !backsOffUntil(schedulerState, work)) ?? [])
    .sort(byRank);
}

// Kueue tries one of the workloads that are alike, and that one is near the head of the line.
const SEARCHED_PER_LINE = 50;

export function frontOf({ members }: PendingOrder<KueueWork>): KueueWork[] {
  return members.slice(0, SEARCHED_PER_LINE);
}

/** Those whose choice of flavors Kueue has reported on. */
export function triedWork(line: PendingOrder<KueueWork>): KueueWork[] {
  return frontOf(line).filter(({ facts }) => facts?.attempt.ofFlavors);
}
