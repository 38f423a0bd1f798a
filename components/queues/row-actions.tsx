import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { SelectionBar } from '@/components/actions/selection-bar';
import { menuGroups, useBatchItems, useQueueItems } from '@/components/actions/use-action-items';
import { MenuPopup, type Opening } from '@/components/ui/menu-popup';
import { members, queuesIn, queuesUnder, type TreeNode, type TreeRow } from '@/lib/client/queue-tree';
import type { Selection } from './use-selection';

export interface RowProps {
  node: Exclude<TreeNode, { type: 'source' }>;
  select: Selection['set'];
}

export function RowPopup({ node, select, ...opening }: RowProps & Opening): ReactNode {
  const cohort = node.type === 'cohort' ? node.name : undefined;
  const queueItems = useQueueItems();
  const cohortItems = useBatchItems(cohort ? members(node) : [], { cohort });
  const subtree = {
    label: 'Select with all below',
    icon: ListChecks,
    onSelect: () => select(queuesUnder(node), true),
  };
  const actions = menuGroups(node.type === 'queue' ? queueItems(node.queue) : cohortItems);
  return <MenuPopup {...opening} groups={[...actions, node.children.length > 0 ? [subtree] : []]} />;
}

export function SelectedQueues({ selection, rows }: { selection: Selection; rows: TreeRow[] }): ReactNode {
  const { queues, covers, clear } = selection;
  const items = useBatchItems(queues, { onStarted: clear });
  const shown = queuesIn(rows).filter((queue) => covers([queue])).length;
  return <SelectionBar count={queues.length} items={items} onClear={clear} folded={queues.length - shown} />;
}
