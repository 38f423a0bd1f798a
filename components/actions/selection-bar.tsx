import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import type { MenuItem } from '@/components/ui/menu';
import { formatNumber } from '@/lib/model/common/words';
import { ActionButtons } from './action-buttons';

interface Props {
  count: number;
  /** How many of them the filter hides. */
  hidden?: number;
  items: MenuItem[];
  onClear: () => void;
}

export function SelectionBar({ count, hidden = 0, items, onClear }: Props): ReactNode {
  return (
    <section
      aria-label="Selection"
      className="border-line-strong bg-raised shadow-float fixed inset-x-3 bottom-4 z-40 mx-auto flex w-fit flex-wrap items-center gap-x-4 gap-y-1 rounded-xl border p-2"
    >
      <div className="flex items-center gap-1">
        <Button variant="ghost" icon={X} aria-label="Clear the selection" onClick={onClear} />
        <p className="font-medium tabular-nums">
          <span role="status">{formatNumber(count)} selected</span>
          {hidden > 0 && <span className="text-amber">, {formatNumber(hidden)} outside the filter</span>}
        </p>
      </div>
      <ActionButtons items={items} />
    </section>
  );
}
