import { meets } from '@/lib/kube/label-selector';
import { byRank, type Line } from '@/lib/model/line';
import { NAMESPACE_NAME_LABEL } from './resources';
import type { KueueQueue, KueueWork, KueueWorld } from './types';

export function grantorOf({ records }: KueueWorld, work: KueueWork): KueueQueue | undefined {
  return records.queue(work.heldIn ?? records.queue(work.queue)?.parent ?? '');
}

/** Undefined where that depends on labels which cannot be read. */
export function selectsNamespace(
  { surroundings }: KueueWorld,
  queue: KueueQueue,
  namespace: string,
): boolean | undefined {
  const { namespaces } = queue.admits;
  if (!namespaces) return false;
  const labels = surroundings.namespaceLabels.get(namespace);
  const testable = namespaces.filter(({ key }) => labels || key === NAMESPACE_NAME_LABEL);
  const known = { [NAMESPACE_NAME_LABEL]: namespace, ...labels };
  if (!testable.every((requirement) => meets(known, requirement))) return false;
  return testable.length === namespaces.length || undefined;
}

/** Without the namespace's labels, Kueue's word is all there is. */
export function isSelected(
  world: KueueWorld,
  queue: KueueQueue,
  { namespace, situation }: KueueWork,
): boolean {
  return selectsNamespace(world, queue, namespace) ?? situation?.attempt.cause !== 'namespace';
}

/**
 * A ClusterQueue's line is those of its LocalQueues, merged. Kueue forgets the work of a stopped one, and sets
 * aside that of a namespace which is not selected, even under StrictFIFO.
 */
export function linesOf(world: KueueWorld, queue: KueueQueue): Line<KueueWork>[] {
  return world.records
    .children(queue.id)
    .filter(({ own }) => own.stop === 'none')
    .map(({ id }) => world.records.lineOf(id))
    .filter(({ members: [first] }) => first && isSelected(world, queue, first));
}

export function backsOffUntil({ now }: KueueWorld, { situation }: KueueWork): string | undefined {
  return situation?.requeueAt && Date.parse(situation.requeueAt) > now() ? situation.requeueAt : undefined;
}

/** The work that Kueue would try first in each line, by priority and age. */
export function headsOf(world: KueueWorld, lines: Line<KueueWork>[]): KueueWork[] {
  return lines
    .flatMap(({ members }) => members.find((work) => !backsOffUntil(world, work)) ?? [])
    .sort(byRank);
}

// Kueue tries one of the workloads that are alike, and that one is near the head of the line.
const SEARCHED_PER_LINE = 50;

export function frontOf({ members }: Line<KueueWork>): KueueWork[] {
  return members.slice(0, SEARCHED_PER_LINE);
}

/** Those whose choice of flavors Kueue has reported on. */
export function triedWork(line: Line<KueueWork>): KueueWork[] {
  return frontOf(line).filter(({ situation }) => situation?.attempt.ofFlavors);
}
