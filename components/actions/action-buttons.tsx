import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import type { MenuItem } from '@/components/ui/menu';
import { Tooltip } from '@/components/ui/tooltip';

/** Each button's tooltip gives its effect, or why it is disabled. */
export function ActionButtons({ items }: { items: MenuItem[] }): ReactNode {
  return (
    <div role="group" aria-label="Actions" className="flex flex-wrap gap-1.5 max-sm:[&_svg]:hidden">
      {items.map(({ label, icon, description, disabled, danger, onSelect }) => (
        <Tooltip key={label} content={description}>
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
