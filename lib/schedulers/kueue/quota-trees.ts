import type { Notice } from '@/lib/model/common';
import { MultiMap } from '@/lib/model/multimap';
import { tidy } from '@/lib/model/quantity';
import type { Quota } from '@/lib/model/queue';
import { compareText } from '@/lib/model/words';
import type { QuotaBranch, QuotaForest } from '../scheduler';
import { rootOf, subtreeOf, type TreeNode } from './cohort-tree';
import { quotaOf } from './quota';
import type { KueueWorld } from './types';

/** For each flavor, the branches that lead to some quota of `resource`. The tops lie under `undefined`. */
function branchesByFlavor(
  roots: TreeNode[],
  resource: string,
): Map<string, MultiMap<TreeNode | undefined, TreeNode>> {
  const flavors = new Map<string, MultiMap<TreeNode | undefined, TreeNode>>();
  for (const node of roots.flatMap(subtreeOf)) {
    for (const { flavor } of node.quotas.filter((spec) => spec.resource === resource)) {
      const below = flavors.get(flavor) ?? new MultiMap();
      flavors.set(flavor, below);
      for (let one: TreeNode | undefined = node; one; one = one.parent) below.add(one.parent, one);
    }
  }
  return flavors;
}

function cohortsFirst(a: TreeNode, b: TreeNode): number {
  return Number(Boolean(a.queueId)) - Number(Boolean(b.queueId)) || compareText(a.name, b.name);
}

function noteOn({ cohorts }: KueueWorld, node: TreeNode): Notice | undefined {
  if (node.cyclic)
    return {
      code: 'cohortCycle',
      message: 'Its parents form a cycle, so Kueue admits nothing in this tree.',
    };
  if (!cohorts.known)
    return {
      code: 'cohortUnreadable',
      message: 'Cohort objects cannot be read, so it may have a parent or quota that is not shown.',
    };
  return node.declared ? undefined : { code: 'cohortImplicit', message: 'It has no Cohort object.' };
}

/** The trees along which one resource is lent, flavor by flavor. `counted` says that the work can be read. */
export function quotaTrees(world: KueueWorld, resource: string, counted: boolean): QuotaForest[] {
  const { cohorts, records } = world;
  return [...branchesByFlavor(cohorts.forest.roots, resource)].map(([flavor, below]) => {
    const ledger = cohorts.ledger(flavor, resource);

    function branchesUnder(parent: TreeNode | undefined): QuotaBranch[] {
      return [...below.get(parent)].sort(cohortsFirst).flatMap((node) => {
        const certain = counted && (cohorts.known || (node.queueId && !node.parent));
        const free = !certain ? undefined : rootOf(node).cyclic ? 0 : ledger.free(node);
        const queue = records.queue(node.queueId ?? '');
        if (!queue) return { ...cohortBranch(node), free };
        const quota = quotaOf(world, queue, counted ? cohorts.tally(queue.id) : undefined).find(
          (line) => line.flavor === flavor && line.resource === resource,
        );
        return quota ? { kind: queue.kind, name: queue.name, id: queue.id, quota, free, children: [] } : [];
      });
    }

    function cohortBranch(node: TreeNode): QuotaBranch {
      const children = branchesUnder(node);
      const sum = (figure: keyof Pick<Quota, 'used' | 'reserved' | 'nominal' | 'waiting'>): number =>
        tidy(children.reduce((total, { quota }) => total + (quota[figure] ?? 0), 0));
      const { nominal: own, borrowingLimit } = ledger.specOf(node) ?? {};
      const nominal = tidy(sum('nominal') + (own ?? 0));
      const limitInTree = borrowingLimit === undefined ? null : tidy(nominal + borrowingLimit);
      const quota = {
        flavor,
        resource,
        nominal,
        used: counted ? sum('used') : null,
        reserved: counted ? sum('reserved') : null,
        waiting: counted ? sum('waiting') : null,
        borrowed: counted ? ledger.borrowed(node) : null,
        lendable: ledger.lendable(node),
        limit: node.parent ? limitInTree : nominal,
      };
      return { kind: 'Cohort', name: node.name, quota, own, note: noteOn(world, node), children };
    }

    return { flavor, roots: branchesUnder(undefined) };
  });
}
