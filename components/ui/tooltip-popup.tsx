import { Tooltip as Radix } from 'radix-ui';
import { type ReactNode, type Ref, useEffect, useImperativeHandle } from 'react';

interface TriggerProps {
  element: HTMLElement;
  ref?: Ref<HTMLElement>;
  'aria-describedby'?: string;
}

/** Gives Radix an element that is already on the page as its trigger. */
function ExistingTrigger({ element, ref, 'aria-describedby': popupId }: TriggerProps): ReactNode {
  useImperativeHandle(ref, () => element, [element]);
  useEffect(() => {
    if (popupId) element.setAttribute('aria-describedby', popupId);
    return () => element.removeAttribute('aria-describedby');
  }, [element, popupId]);
  return null;
}

interface Props {
  anchor: HTMLElement;
  onClose: () => void;
  children: ReactNode;
}

/** Open while it is mounted. */
export function TooltipPopup({ anchor, onClose, children }: Props): ReactNode {
  return (
    <Radix.Provider>
      <Radix.Root open onOpenChange={onClose}>
        <Radix.Trigger asChild>
          <ExistingTrigger element={anchor} />
        </Radix.Trigger>
        <Radix.Content
          sideOffset={6}
          collisionPadding={8}
          className="bg-ink text-canvas shadow-float z-50 max-w-72 rounded-md px-2.5 py-1.5 text-left text-xs font-normal wrap-anywhere whitespace-normal"
        >
          {children}
        </Radix.Content>
      </Radix.Root>
    </Radix.Provider>
  );
}
