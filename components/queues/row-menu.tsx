import { Ellipsis, ListChecks } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { menuGroups, useBatchItems, useQueueItems } from '@/components/actions/use-action-items';
import { Button } from '@/components/ui/button';
import { Menu } from '@/components/ui/menu';
import { members, queuesUnder, type TreeNode } from '@/lib/client/queue-tree';
import { nodeName } from './name-cell';
import type { Selection } from './use-selection';

interface Props {
  node: Exclude<TreeNode, { type: 'source' }>;
  select: Selection['set'];
}

function OpenedMenu({ node, select, trigger }: Props & { trigger: ReactElement }): ReactNode {
  const cohort = node.type === 'cohort' ? node.name : undefined;
  const queueItems = useQueueItems();
  const cohortItems = useBatchItems(cohort ? members(node) : [], { cohort });
  const subtree = {
    label: 'Select with all below',
    icon: ListChecks,
    onSelect: () => select(queuesUnder(node), true),
  };
  const actions = menuGroups(node.type === 'queue' ? queueItems(node.queue) : cohortItems);
  return (
    <Menu defaultOpen trigger={trigger} groups={[...actions, node.children.length > 0 ? [subtree] : []]} />
  );
}

/** The actions of a queue, or of all the queues of a cohort. */
export function RowMenu(props: Props): ReactNode {
  // A closed menu costs more to render than the rest of its row, so it is a plain button until first used.
  const [used, setUsed] = useState(false);
  const trigger = (
    <Button
      variant="ghost"
      icon={Ellipsis}
      aria-label={`Actions for ${nodeName(props.node)}`}
      aria-haspopup="menu"
      onClick={() => setUsed(true)}
      className="align-middle"
    />
  );
  return used ? <OpenedMenu {...props} trigger={trigger} /> : trigger;
}
