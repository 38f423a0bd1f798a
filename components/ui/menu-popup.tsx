import clsx from 'clsx';
import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { Fragment, type ReactElement, type ReactNode, useRef } from 'react';

// Menus use no portal, to stay inside the page's landmarks, so they reset the styles inherited from a cell.
const CONTENT =
  'z-40 max-h-(--radix-dropdown-menu-content-available-height) overflow-y-auto rounded-lg border border-line-strong bg-raised p-1 text-left text-sm font-normal whitespace-normal text-ink shadow-float outline-none motion-safe:animate-rise';
const ITEM = 'flex gap-2.5 rounded-md px-2 py-1.5 outline-none select-none data-highlighted:bg-hover';

export interface MenuItem {
  label: string;
  icon: LucideIcon;
  description?: string | undefined;
  /** It stays focusable, and `description` should say why. */
  disabled?: boolean;
  danger?: boolean;
  /** Makes it one of a set, of which one is in force. */
  checked?: boolean;
  onSelect: () => void;
}

/** A popup is mounted when its menu is first used, and so starts open. */
export interface Opening {
  trigger: ReactElement;
  /** Pressed while its code was on the way. */
  keys: readonly string[];
}

/** Presses each key in a task of its own, since Radix moves the focus in a timer. */
function press([key, ...later]: readonly string[]): void {
  const target = document.activeElement;
  if (!key || !target?.closest('[role=menu]')) return;
  target.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }));
  setTimeout(() => press(later));
}

/** A handler for the popup's focus, which passes the keys on to it once. */
function useEarlyKeys(keys: readonly string[]): () => void {
  const left = useRef(keys);
  return () => {
    const early = left.current;
    left.current = [];
    queueMicrotask(() => press(early));
  };
}

export interface MenuPopupProps {
  heading?: ReactNode;
  /** Divided by rules. */
  groups: MenuItem[][];
}

export function MenuPopup({ trigger, keys, heading, groups }: MenuPopupProps & Opening): ReactNode {
  const pressEarlyKeys = useEarlyKeys(keys);
  // Run once the focus is back on the trigger, so that a dialog which it opens returns the focus there.
  const chosen = useRef<() => void>(undefined);
  const runChosen = (): void => {
    chosen.current?.();
    chosen.current = undefined;
  };
  return (
    <DropdownMenu.Root modal={false} defaultOpen>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Content
        align="end"
        sideOffset={4}
        collisionPadding={8}
        onFocus={pressEarlyKeys}
        onCloseAutoFocus={runChosen}
        className={clsx(CONTENT, 'w-max max-w-80 min-w-40')}
      >
        {heading && (
          <DropdownMenu.Label className="-mx-1 mb-1 border-b px-3 pt-1.5 pb-2 wrap-anywhere">
            {heading}
          </DropdownMenu.Label>
        )}
        {groups
          .filter((items) => items.length > 0)
          .map((items, index) => (
            <Fragment key={index}>
              {index > 0 && <DropdownMenu.Separator className="bg-line -mx-1 my-1 h-px" />}
              {items.map(({ label, icon: Icon, description, disabled, danger, checked, onSelect }) => (
                <DropdownMenu.Item
                  key={label}
                  textValue={label}
                  role={checked === undefined ? 'menuitem' : 'menuitemradio'}
                  aria-checked={checked}
                  aria-disabled={disabled || undefined}
                  onSelect={(event) => (disabled ? event.preventDefault() : (chosen.current = onSelect))}
                  className={clsx(
                    ITEM,
                    disabled ? 'text-dim cursor-not-allowed' : ['cursor-pointer', danger && 'text-red'],
                  )}
                >
                  <Icon
                    aria-hidden
                    className={clsx('mt-[3px] size-3.5 shrink-0', disabled && 'opacity-50')}
                  />
                  <span className="min-w-0">
                    <span className={clsx('block', !disabled && 'font-medium')}>{label}</span>
                    {description && (
                      <span className="text-dim block text-xs wrap-anywhere">{description}</span>
                    )}
                  </span>
                  {checked && <Check aria-hidden className="text-accent mt-[3px] ml-auto size-3.5" />}
                </DropdownMenu.Item>
              ))}
            </Fragment>
          ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

export interface FilterOption {
  value: string;
  label: string;
  count?: number;
}

export interface FilterPopupProps {
  options: FilterOption[];
  /** None means all. */
  selected: readonly string[];
  onChange: (selected: string[]) => void;
}

export function FilterPopup({
  trigger,
  keys,
  options,
  selected,
  onChange,
}: FilterPopupProps & Opening): ReactNode {
  const pressEarlyKeys = useEarlyKeys(keys);
  return (
    <DropdownMenu.Root modal={false} defaultOpen>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Content
        align="start"
        sideOffset={4}
        collisionPadding={8}
        onFocus={pressEarlyKeys}
        className={clsx(CONTENT, 'max-w-80 min-w-48')}
      >
        {options.map((option) => (
          <DropdownMenu.CheckboxItem
            key={option.value}
            checked={selected.includes(option.value)}
            onSelect={(event) => event.preventDefault()}
            onCheckedChange={(checked) =>
              onChange(
                checked ? [...selected, option.value] : selected.filter((value) => value !== option.value),
              )
            }
            className={clsx(ITEM, 'group cursor-pointer items-center')}
          >
            <span className="border-control text-on-solid group-aria-checked:border-accent group-aria-checked:bg-accent grid size-4 shrink-0 place-items-center rounded border">
              <DropdownMenu.ItemIndicator>
                <Check aria-hidden strokeWidth={3} className="size-3" />
              </DropdownMenu.ItemIndicator>
            </span>
            <span className="grow wrap-anywhere">{option.label}</span>
            <span className="text-dim text-xs tabular-nums">{option.count}</span>
          </DropdownMenu.CheckboxItem>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
