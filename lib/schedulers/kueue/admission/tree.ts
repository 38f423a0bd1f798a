// A setup, compiled into trees whose quotas are found by number. Replays share them, and never change them.

import { remembered } from '@/lib/model/common/intern';
import { growForest, subtreeOf, type TreeNode } from '../quota/cohort-tree';
import { type Cell, cellsOf, specIn } from './lending';
import type { ClusterQueueSetup, FairStrategy, KueueSetup } from './setup';

/** One resource of one flavor. */
export interface Column {
  readonly flavor: string;
  readonly resource: string;
  /** Its index in `Tree.resources`. */
  readonly kind: number;
}

/** A node's quota of one resource, in all flavors. */
export interface Holding {
  readonly cells: Cell[];
  /** What its cohort could lend of it at most, which a fair share is measured against. */
  readonly lendable: number;
}

/** A cohort or a ClusterQueue. */
export interface Node {
  /** In `Tree.nodes`. */
  readonly index: number;
  readonly parent: Node | undefined;
  readonly children: Node[];
  /** Zero for a ClusterQueue. */
  height: number;
  readonly weight: number;
  /** By column. */
  readonly cells: Cell[];
  /** By the index in `Tree.resources`. */
  readonly holdings: Holding[];
  readonly queue: ClusterQueueSetup | undefined;
}

export interface Tree {
  readonly index: number;
  /** Parents first. */
  readonly nodes: Node[];
  readonly columns: Column[];
  readonly resources: string[];
  readonly fairSharing: readonly FairStrategy[] | undefined;
  /** Some queue may preempt. */
  readonly preempts: boolean;
  /** -1 for one that no node has quota for. */
  columnOf(flavor: string, resource: string): number;
}

// Whoever borrows with a weight of zero has a greater share than all others, and such shares still compare.
const LEAST_WEIGHT = 1e-100;

function compileTree(
  root: TreeNode,
  index: number,
  setup: KueueSetup,
  byId: Map<string, ClusterQueueSetup>,
): Tree {
  const members = subtreeOf(root);
  const specs = members.flatMap(({ quotas }) => quotas);
  const resources = [...new Set(specs.map(({ resource }) => resource))];
  const columns: Column[] = [];
  const numbers = new Map<string, number>();
  for (const { flavor, resource } of specs)
    remembered(
      numbers,
      `${flavor} ${resource}`,
      () => columns.push({ flavor, resource, kind: resources.indexOf(resource) }) - 1,
    );
  const cellsByColumn = columns.map(({ flavor, resource }, at) =>
    cellsOf(members, flavor, resource, at * members.length),
  );

  const nodes = new Map<TreeNode, Node>();
  for (const member of members) {
    const parent = member.parent && nodes.get(member.parent);
    const queue = byId.get(member.queueId ?? '');
    const cells = cellsByColumn.flatMap((column) => column.get(member) ?? []);
    const holdings = resources.map((resource): Holding => {
      const all = cells.filter((_, at) => columns[at]?.resource === resource);
      const declared = cells.filter(
        (_, at) => columns[at]?.resource === resource && specIn(member, columns[at].flavor, resource),
      );
      return {
        cells: queue ? declared : all,
        lendable: all.reduce((sum, { up }) => sum + (up?.most ?? 0), 0),
      };
    });
    const { weight = 1 } = queue ?? setup.cohorts.find(({ name }) => name === member.name) ?? {};
    const node: Node = {
      index: nodes.size,
      parent,
      children: [],
      height: 0,
      weight: Math.max(weight, LEAST_WEIGHT),
      cells,
      holdings,
      queue,
    };
    parent?.children.push(node);
    nodes.set(member, node);
  }
  const all = [...nodes.values()];
  for (const { parent, height } of all.toReversed())
    if (parent) parent.height = Math.max(parent.height, height + 1);
  return {
    index,
    nodes: all,
    columns,
    resources,
    fairSharing: setup.fairSharing,
    preempts: all.some(
      ({ queue, parent }) =>
        queue && (queue.policies.withinQueue !== 'Never' || (parent && queue.policies.reclaim !== 'Never')),
    ),
    columnOf: (flavor, resource) => numbers.get(`${flavor} ${resource}`) ?? -1,
  };
}

export function compileTrees(setup: KueueSetup): Tree[] {
  const { roots } = growForest(
    setup.clusterQueues.map((queue) => ({ ...queue, kind: 'ClusterQueue' as const })),
    new Map(setup.cohorts.map((cohort) => [cohort.name, cohort])),
  );
  const byId = new Map(setup.clusterQueues.map((queue) => [queue.id, queue]));
  return roots.map((root, index) => compileTree(root, index, setup, byId));
}
