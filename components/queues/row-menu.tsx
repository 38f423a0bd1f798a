import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Chunk } from '@/components/ui/chunk';
import { LazyMenu } from '@/components/ui/menu';
import { nodeName } from './name-cell';
import type { RowProps } from './row-actions';

export const ROW_ACTIONS = new Chunk('the actions', () => import('./row-actions'));

/** The actions of a queue, or of all the queues of a cohort. */
export function RowMenu(props: RowProps): ReactNode {
  const label = `Actions for ${nodeName(props.node)}`;
  return (
    <LazyMenu
      chunk={ROW_ACTIONS}
      trigger={<Button variant="ghost" icon={Ellipsis} aria-label={label} className="align-middle" />}
    >
      {({ RowPopup }, opening) => <RowPopup {...opening} {...props} />}
    </LazyMenu>
  );
}
