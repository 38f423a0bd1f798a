import { remembered } from '@/lib/model/common/intern';
import { compareText } from '@/lib/model/common/words';
import type { KueueQueue, QuotaSpec } from '../types';

/** What a Cohort object adds to a cohort, which exists as soon as anything names it. */
export interface CohortSpec {
  parent: string | undefined;
  quotas: QuotaSpec[];
}

/** A cohort or a ClusterQueue, in the tree along which quota is lent. */
export interface TreeNode {
  name: string;
  /** Set for a ClusterQueue. */
  queueId: string | undefined;
  /** False for a cohort that has no Cohort object. */
  declared: boolean;
  quotas: QuotaSpec[];
  parent: TreeNode | undefined;
  children: TreeNode[];
  /** Set on the root of a tree whose parents form a cycle. The link that closes it is left out. */
  cyclic: boolean;
}

export interface Forest {
  roots: TreeNode[];
  byQueueId: Map<string, TreeNode>;
}

export function rootOf(node: TreeNode): TreeNode {
  let root = node;
  while (root.parent) root = root.parent;
  return root;
}

/** Parents before their children. */
export function subtreeOf(node: TreeNode): TreeNode[] {
  const nodes = [node];
  for (const { children } of nodes) for (const child of children) nodes.push(child);
  return nodes;
}

function leaf(name: string, quotas: QuotaSpec[] | undefined, queueId?: string): TreeNode {
  const declared = quotas !== undefined;
  return { name, queueId, declared, quotas: quotas ?? [], parent: undefined, children: [], cyclic: false };
}

/** Siblings are in order of name, cohorts first. */
export function growForest(
  queues: Iterable<Pick<KueueQueue, 'kind' | 'id' | 'name' | 'quotas' | 'cohort'>>,
  specs: ReadonlyMap<string, CohortSpec>,
): Forest {
  const cohorts = new Map<string, TreeNode>();
  const byQueueId = new Map<string, TreeNode>();

  function join(child: TreeNode, cohort: string | undefined): void {
    if (!cohort) return;
    const parent = cohortNamed(cohort);
    if (rootOf(parent) === child) return void (child.cyclic = true);
    child.parent = parent;
    parent.children.push(child);
  }

  function cohortNamed(name: string): TreeNode {
    return remembered(cohorts, name, () => leaf(name, specs.get(name)?.quotas));
  }

  for (const name of [...specs.keys()].sort()) join(cohortNamed(name), specs.get(name)?.parent);
  const clusterQueues = [...queues].filter(({ kind }) => kind === 'ClusterQueue');
  for (const { id, name, quotas, cohort } of clusterQueues.sort((a, b) => compareText(a.name, b.name))) {
    const node = leaf(name, quotas, id);
    byQueueId.set(id, node);
    join(node, cohort);
  }
  const tops = [...cohorts.values()].sort((a, b) => compareText(a.name, b.name));
  return { roots: [...tops, ...byQueueId.values()].filter(({ parent }) => !parent), byQueueId };
}
