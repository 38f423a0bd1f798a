import { Ellipsis, ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { menuGroups, useBatchItems, useQueueItems } from '@/components/actions/use-action-items';
import { Button } from '@/components/ui/button';
import { Menu, type MenuItem } from '@/components/ui/menu';
import { members, queuesUnder, type TreeNode } from '@/lib/client/queue-tree';
import { nodeName } from './name-cell';
import type { Selection } from './use-selection';

/** One menu for a queue, and one for all the queues of a cohort. */
export function RowMenu({
  node,
  select,
}: {
  node: Exclude<TreeNode, { type: 'source' }>;
  select: Selection['set'];
}): ReactNode {
  const cohort = node.type === 'cohort' ? node.name : undefined;
  const queueItems = useQueueItems();
  const cohortItems = useBatchItems(cohort ? members(node) : [], { cohort });
  const subtree: MenuItem = {
    label: 'Select with all below',
    icon: ListChecks,
    onSelect: () => select(queuesUnder(node), true),
  };
  return (
    <Menu
      trigger={
        <Button
          variant="ghost"
          icon={Ellipsis}
          aria-label={`Actions for ${nodeName(node)}`}
          className="align-middle"
        />
      }
      groups={[
        ...menuGroups(node.type === 'queue' ? queueItems(node.queue) : cohortItems),
        node.children.length > 0 ? [subtree] : [],
      ]}
    />
  );
}
