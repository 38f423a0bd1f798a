import { remembered } from '@/lib/model/common/intern';
import type { Source } from '@/lib/model/common/schemas';
import { compareNames } from '@/lib/model/common/words';
import type { Queue, QueueList } from '@/lib/model/queues/queue';
import { rowKey } from '@/lib/model/stream';
import { addCounts, type Counts, noCounts } from '@/lib/model/vocabulary';
import { countsBeside } from './cluster-filter';
import { type Comparison, keyOf, shownCounts } from './queue-order';

/** A source holds cohorts and queues, a cohort holds both too, and a queue may hold more. Keys appear in URLs. */
export type TreeNode = { key: string; children: TreeNode[]; counts: Counts | null } & (
  { type: 'source'; source: Source } | { type: 'cohort'; name: string } | { type: 'queue'; queue: Queue }
);

type QueueNode = Extract<TreeNode, { type: 'queue' }>;

function sourceKey({ cluster, scheduler }: { cluster: string; scheduler: string }): string {
  return `${scheduler} ${cluster}`;
}

/** Hangs each queue under its parent, and returns those left: no parent, a missing one, or one in a loop. */
function linkParents(queues: readonly Queue[]): QueueNode[] {
  const nodes = new Map<string, QueueNode>();
  for (const queue of queues) {
    const key = keyOf(queue);
    nodes.set(key, { type: 'queue', key, queue, counts: shownCounts(queue), children: [] });
  }
  const parents = new Map<QueueNode, QueueNode>();
  return [...nodes.values()].filter((node) => {
    const { parent: id, cluster } = node.queue;
    const parent = id === undefined ? undefined : nodes.get(rowKey({ id, cluster }));
    let above = parent;
    while (above && above !== node) above = parents.get(above);
    if (!parent || above === node) return true;
    parents.set(node, parent);
    parent.children.push(node);
    return false;
  });
}

/** The cohorts above a queue, from the top of its tree down to its own. */
export function cohortPath({ cohort, cohortParents = [] }: Queue): string[] {
  return cohort ? [cohort, ...cohortParents].reverse() : [];
}

/** The nodes `depth` cohorts down: cohorts first, by name, then the queues in no further cohort. */
function groupCohorts(roots: QueueNode[], within: string, depth: number = 0): TreeNode[] {
  const groups = new Map<string | undefined, QueueNode[]>();
  for (const root of roots) remembered(groups, cohortPath(root.queue)[depth], () => []).push(root);
  const names = [...groups.keys()].filter((name) => name !== undefined).sort(compareNames);
  const cohorts = names.map((name): TreeNode => {
    const below = groups.get(name) ?? [];
    return {
      type: 'cohort',
      key: `cohort ${name} ${within}`,
      name,
      counts: below.reduce<Counts | null>(
        (sum, { counts }) => sum && counts && addCounts(sum, counts),
        noCounts(),
      ),
      children: groupCohorts(below, within, depth + 1),
    };
  });
  return [...cohorts, ...(groups.get(undefined) ?? [])];
}

/** Siblings keep the order of `queues`. A source without queues is left out. */
export function buildTree({ queues, sources, totals }: QueueList): TreeNode[] {
  const roots = linkParents(queues);
  return sources.flatMap((source): TreeNode[] => {
    const key = sourceKey(source);
    const own = roots.filter(
      ({ queue }) => queue.scheduler === source.scheduler && queue.cluster === source.cluster,
    );
    const total = totals.find((one) => sourceKey(one) === key);
    // A worker cluster's row sums the rows below it, including copies of a manager's work.
    const counts = total ? countsBeside(total, []) : null;
    return own.length > 0 ? [{ type: 'source', key, source, counts, children: groupCohorts(own, key) }] : [];
  });
}

export interface TreeRow {
  node: TreeNode;
  depth: number;
  /** Undefined where nothing is below it. */
  expanded: boolean | undefined;
  /** False for a row that is shown only as the ancestor of one that matches. */
  matches: boolean;
}

/** The rows to draw: those that match, with their ancestors, less what is folded away. */
export function visibleRows(
  nodes: TreeNode[],
  matching: ReadonlySet<Queue>,
  folded: ReadonlySet<string>,
): TreeRow[] {
  const rows: TreeRow[] = [];
  const add = (node: TreeNode, depth: number): void => {
    const matches = node.type === 'queue' && matching.has(node.queue);
    const row: TreeRow = { node, depth, expanded: undefined, matches };
    const length = rows.push(row);
    for (const child of node.children) add(child, node.type === 'source' ? 0 : depth + 1);
    if (rows.length > length) row.expanded = !folded.has(node.key);
    else if (!matches) rows.pop();
    if (row.expanded === false) rows.length = length;
  };
  for (const node of nodes) add(node, 0);
  return rows;
}

export function queuesIn(rows: TreeRow[]): Queue[] {
  return rows.flatMap(({ node }) => (node.type === 'queue' ? [node.queue] : []));
}

/** The node's own queue and all below it. */
export function queuesUnder(node: TreeNode): Queue[] {
  return [...(node.type === 'queue' ? [node.queue] : []), ...node.children.flatMap(queuesUnder)];
}

/** A cohort's queues, with those of the cohorts in it. Queues below those follow their parents. */
export function members({ children }: TreeNode): Queue[] {
  return children.flatMap((child) => (child.type === 'queue' ? [child.queue] : members(child)));
}

/** The keys that "Collapse all" folds: every parent but the sources. */
export function foldableKeys(nodes: TreeNode[]): string[] {
  return nodes.flatMap(({ type, key, children }) =>
    children.length === 0 ? [] : [...(type === 'source' ? [] : [key]), ...foldableKeys(children)],
  );
}

export function isInOrder(node: TreeNode, compare: Comparison): boolean {
  const siblings = node.children.flatMap((child) => (child.type === 'queue' ? [child.queue] : []));
  return (
    siblings.every((queue, index) => index === 0 || compare(siblings[index - 1] ?? queue, queue) <= 0) &&
    node.children.every((child) => isInOrder(child, compare))
  );
}
