import { ChevronDown } from 'lucide-react';
import { cloneElement, type ReactElement, type ReactNode, useState } from 'react';
import { Button, type ButtonProps } from './button';
import { Chunk, useChunk } from './chunk';
import type { FilterPopupProps, MenuPopupProps, Opening } from './menu-popup';

export type { FilterOption, MenuItem } from './menu-popup';

const POPUPS = new Chunk('the menu', () => import('./menu-popup'));

interface LazyProps<Code> {
  chunk: Chunk<Code>;
  trigger: ReactElement<ButtonProps>;
  children: (code: Code, opening: Opening) => ReactNode;
}

/** A plain button until first used: a closed menu needs much code, and costs more to render than a table's row. */
export function LazyMenu<Code>({ chunk, trigger, children }: LazyProps<Code>): ReactNode {
  const [keys, setKeys] = useState<string[]>();
  const cancel = (): void => setKeys(undefined);
  const code = useChunk(chunk, keys !== undefined, cancel);
  if (code && keys) return children(code, { trigger, keys });
  return cloneElement(trigger, {
    'aria-haspopup': 'menu',
    'aria-expanded': false,
    'aria-busy': keys && true,
    onClick: () => setKeys([]),
    onBlur: cancel,
    onKeyDown: (event) => {
      const { key, ctrlKey, metaKey } = event;
      if (key === 'Escape') return cancel();
      if (key === 'Tab' || ctrlKey || metaKey || !(keys || ['Enter', ' ', 'ArrowDown'].includes(key))) return;
      event.preventDefault();
      // From the keyboard, a menu opens on its first item.
      setKeys(keys ? [...keys, key] : ['Home']);
    },
  });
}

export function Menu({
  trigger,
  ...popup
}: MenuPopupProps & { trigger: ReactElement<ButtonProps> }): ReactNode {
  return (
    <LazyMenu chunk={POPUPS} trigger={trigger}>
      {({ MenuPopup }, opening) => <MenuPopup {...opening} {...popup} />}
    </LazyMenu>
  );
}

export function FilterMenu({ label, ...popup }: FilterPopupProps & { label: string }): ReactNode {
  const { options, selected } = popup;
  const only = options.find(({ value }) => value === selected[0])?.label ?? selected[0];
  const trigger = (
    <Button>
      {label}
      {selected.length > 0 && (
        <span className="bg-accent-tint text-accent max-w-36 truncate sm:max-w-72 rounded px-1.5 text-xs leading-5">
          {selected.length === 1 ? only : selected.length}
        </span>
      )}
      <ChevronDown aria-hidden className="text-dim -mr-1 size-3.5" />
    </Button>
  );
  return (
    <LazyMenu chunk={POPUPS} trigger={trigger}>
      {({ FilterPopup }, opening) => <FilterPopup {...opening} {...popup} />}
    </LazyMenu>
  );
}
