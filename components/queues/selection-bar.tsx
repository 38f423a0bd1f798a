import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { ActionButtons } from '@/components/actions/action-buttons';
import { useBatchItems } from '@/components/actions/use-action-items';
import { Button } from '@/components/ui/button';
import { formatNumber } from '@/lib/model/words';
import type { Selection } from './use-selection';

export function SelectionBar({ selection, hidden }: { selection: Selection; hidden: number }): ReactNode {
  const items = useBatchItems(selection.queues, { onStarted: selection.clear });
  return (
    <section
      aria-label="Selection"
      className="border-line-strong bg-raised shadow-float fixed inset-x-3 bottom-4 z-40 mx-auto flex w-fit flex-wrap items-center gap-x-4 gap-y-1 rounded-xl border p-2"
    >
      <div className="flex items-center gap-1">
        <Button variant="ghost" icon={X} aria-label="Clear the selection" onClick={selection.clear} />
        <p role="status" className="font-medium tabular-nums">
          {formatNumber(selection.queues.length)} selected
          {hidden > 0 && <span className="text-amber">, {formatNumber(hidden)} outside the filter</span>}
        </p>
      </div>
      <ActionButtons items={items} />
    </section>
  );
}
