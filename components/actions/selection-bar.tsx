import { ChevronUp, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Menu, type MenuItem } from '@/components/ui/menu';
import { formatNumber } from '@/lib/model/common/words';
import { ActionButtons } from './action-buttons';

interface Props {
  count: number;
  /** How many of them lie under a folded row. */
  folded?: number;
  items: MenuItem[];
  onClear: () => void;
}

/** Always one line, which fits in the page's bottom margin. On a narrow screen the actions are a menu. */
export function SelectionBar({ count, folded = 0, items, onClear }: Props): ReactNode {
  return (
    <section
      aria-label="Selection"
      data-selection-bar
      className="border-line-strong bg-raised shadow-float fixed inset-x-0 bottom-0 z-40 mx-auto mb-0 flex items-center justify-between gap-4 border-t p-2 md:bottom-4 md:w-fit md:rounded-xl md:border"
    >
      <div className="flex items-center gap-1">
        <Button variant="ghost" icon={X} aria-label="Clear the selection" onClick={onClear} />
        <p className="font-medium whitespace-nowrap tabular-nums">
          <span role="status">{formatNumber(count)} selected</span>
          {folded > 0 && <span className="text-amber">, {formatNumber(folded)} folded away</span>}
        </p>
      </div>
      <div className="max-md:hidden">
        <ActionButtons items={items} />
      </div>
      <div className="md:hidden">
        <Menu
          groups={[items]}
          trigger={
            <Button variant="primary">
              Actions
              <ChevronUp aria-hidden className="-mr-1 size-3.5" />
            </Button>
          }
        />
      </div>
    </section>
  );
}
