import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Tooltip } from '@/components/ui/tooltip';
import type { ActionItem } from './use-action-items';

/** Each button's tooltip gives its effect, or why it is disabled. */
export function ActionButtons({ items }: { items: ActionItem[] }): ReactNode {
  return (
    <div role="group" aria-label="Actions" className="flex flex-wrap gap-1.5 max-sm:[&_svg]:hidden">
      {items.map(({ action, label, icon, description, disabled, danger, onSelect }) => (
        <Tooltip key={action} content={description}>
          <Button
            icon={icon}
            disabled={disabled}
            onClick={onSelect}
            className={danger ? 'text-red!' : undefined}
          >
            {label}
          </Button>
        </Tooltip>
      ))}
    </div>
  );
}
