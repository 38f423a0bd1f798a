import { MultiMap } from '@/lib/model/common/multimap';
import { tidy } from '@/lib/model/common/quantity';
import type { Notice } from '@/lib/model/common/schemas';
import { compareNames, listed } from '@/lib/model/common/words';
import type { Quota } from '@/lib/model/queues/queue';
import type { QuotaBranch, QuotaForest } from '@/lib/schedulers/scheduler';
import { WORKLOADS } from '../resources';
import type { KueueState } from '../state';
import type { KueueQueue } from '../types';
import { quotaOf, withdrawn } from '.';
import { rootOf, subtreeOf, type TreeNode } from './cohort-tree';

/** Children by parent. The roots are stored under `undefined`. */
type Branches = MultiMap<TreeNode | undefined, TreeNode>;

/** Cohorts with no quota of any resource in or below them, which no resource leads to. */
function emptyCohorts(nodes: TreeNode[]): TreeNode[] {
  const empty = new Set(nodes);
  for (const node of nodes.filter(({ quotas }) => quotas.length > 0))
    for (let one: TreeNode | undefined = node; one && empty.delete(one);) one = one.parent;
  return [...empty].filter(({ queueId }) => !queueId);
}

/**
 * For each flavor, the branches that lead to some quota or use of `resource`, and the empty cohorts beside them.
 * Trees that are empty throughout lie under no flavor.
 */
function branchesByFlavor({ cohorts }: KueueState, resource: string): Map<string | undefined, Branches> {
  const flavors = new Map<string | undefined, Branches>();
  const add = (flavor: string | undefined, node: TreeNode): void => {
    const below = flavors.get(flavor) ?? new MultiMap();
    flavors.set(flavor, below);
    for (let one: TreeNode | undefined = node; one; one = one.parent) below.add(one.parent, one);
  };
  const nodes = cohorts.forest.roots.flatMap(subtreeOf);
  for (const node of nodes) {
    const specs = [...node.quotas, ...(node.queueId ? withdrawn(node, cohorts.tally(node.queueId)) : [])];
    for (const spec of specs) if (spec.resource === resource) add(spec.flavor, node);
  }
  const empty = new Set(emptyCohorts(nodes));
  for (const node of empty) {
    const { parent } = node;
    if (empty.has(rootOf(node))) add(undefined, node);
    else
      for (const below of flavors.values())
        if (parent && below.get(parent.parent).has(parent)) below.add(parent, node);
  }
  return flavors;
}

function cohortsFirst(a: TreeNode, b: TreeNode): number {
  return Number(Boolean(a.queueId)) - Number(Boolean(b.queueId)) || compareNames(a.name, b.name);
}

function noteOnCohort({ cohorts }: KueueState, node: TreeNode): Notice | undefined {
  const cycle = rootOf(node).cyclic ? cohorts.cycleAbove(node.name) : [];
  if (cycle.includes(node.name))
    return {
      code: 'cohortCycle',
      message: `The parents of ${listed(cycle)} form a cycle, so Kueue admits nothing in this tree.`,
    };
  if (!cohorts.known)
    return {
      code: 'cohortUnreadable',
      message: 'Cohort objects cannot be read, so it may have a parent or quota that is not shown.',
    };
  return node.declared ? undefined : { code: 'cohortImplicit', message: 'It has no Cohort object.' };
}

function whyAdmitsNothing({ cohorts }: KueueState, queue: KueueQueue): string | undefined {
  if (queue.deletingSince) return 'it is being deleted';
  if (queue.own.stop !== 'none') return queue.own.stop === 'hold' ? 'it is held' : 'it is drained';
  if (cohorts.isCyclic(queue)) return 'its cohorts form a cycle';
  if (queue.active?.is === false) return 'it is inactive';
  return queue.admits.namespaces ? undefined : 'it has no namespace selector';
}

/** The trees along which one resource is lent, flavor by flavor. `counted` says that the work can be read. */
export function quotaTrees(schedulerState: KueueState, resource: string, counted: boolean): QuotaForest[] {
  const { cohorts, records } = schedulerState;
  // Work in the namespaces that are not watched may hold any of it.
  const seesAllWork = counted && !schedulerState.feed(WORKLOADS).namespaces;
  const admits = ({ queueId = '' }: TreeNode): boolean => {
    const queue = records.queue(queueId);
    return queue !== undefined && !whyAdmitsNothing(schedulerState, queue);
  };

  return [...branchesByFlavor(schedulerState, resource)].map(([flavor, below]) => {
    const ledger = cohorts.ledger(flavor ?? '', resource);

    function branchesUnder(parent: TreeNode | undefined): QuotaBranch[] {
      return [...below.get(parent)].sort(cohortsFirst).flatMap((node) => {
        const queue = records.queue(node.queueId ?? '');
        return queue ? queueBranch(node, queue) : cohortBranch(node);
      });
    }

    function freeOf(node: TreeNode): number | undefined {
      if (!canTake(node)) return 0;
      return seesAllWork && (cohorts.known || (node.queueId && !node.parent)) ? ledger.free(node) : undefined;
    }

    /** Whether the node could admit work. An empty cohort with quota counts, because it only lacks a member. */
    function canTake(node: TreeNode): boolean {
      if (node.queueId) return ledger.specOf(node) !== undefined && admits(node);
      const members = [...below.get(node)];
      const waitsForMembers =
        members.length === 0 && ledger.specOf(node) !== undefined && !rootOf(node).cyclic;
      return waitsForMembers || members.some(canTake);
    }

    function queueBranch(node: TreeNode, queue: KueueQueue): QuotaBranch[] {
      const { kind, name, id, fairSharing } = queue;
      const quota = quotaOf(schedulerState, queue, counted ? cohorts.tally(id) : undefined).find(
        (line) => line.flavor === flavor && line.resource === resource,
      );
      const cause = whyAdmitsNothing(schedulerState, queue);
      const note = cause
        ? { code: 'admitsNothing', message: `This queue can admit no work, because ${cause}.` }
        : undefined;
      return quota ? [{ kind, name, id, quota, free: freeOf(node), fairSharing, note, children: [] }] : [];
    }

    function cohortBranch(node: TreeNode): QuotaBranch {
      const children = branchesUnder(node);
      const sum = (figure: keyof Pick<Quota, 'used' | 'reserved' | 'nominal' | 'waiting'>): number =>
        tidy(children.reduce((total, { quota }) => total + (quota[figure] ?? 0), 0));
      const { nominal: own, borrowingLimit } = ledger.specOf(node) ?? {};
      const nominal = tidy(sum('nominal') + (own ?? 0));
      const limitInTree = borrowingLimit === undefined ? null : tidy(nominal + borrowingLimit);
      const lends = node.parent && !rootOf(node).cyclic;
      const quota = {
        flavor,
        resource,
        nominal,
        used: counted ? sum('used') : null,
        reserved: counted ? sum('reserved') : null,
        waiting: counted ? sum('waiting') : null,
        borrowed: counted ? ledger.borrowed(node) : null,
        lendable: !lends ? 0 : counted ? ledger.lendableNow(node) : null,
        limit: node.parent ? limitInTree : nominal,
      };
      return {
        kind: 'Cohort',
        name: node.name,
        quota,
        own,
        free: freeOf(node),
        fairSharing: cohorts.fairSharingOf(node.name),
        note: noteOnCohort(schedulerState, node),
        children,
      };
    }

    return { flavor, roots: branchesUnder(undefined) };
  });
}
