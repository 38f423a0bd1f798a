import { createContext, type ReactNode, useContext, useState } from 'react';
import { useProvided } from '@/lib/client/use-provided';

const ShownContext = createContext<ReactNode>(null);
const ShowContext = createContext<((dialog: ReactNode) => void) | undefined>(undefined);

/** Shows a dialog, or with `null` closes it. It lives outside the page, so a live update cannot unmount it. */
export function useShowDialog(): (dialog: ReactNode) => void {
  return useProvided(ShowContext);
}

export function DialogProvider({ children }: { children: ReactNode }): ReactNode {
  const [shown, show] = useState<ReactNode>(null);
  return (
    <ShowContext value={show}>
      <ShownContext value={shown}>{children}</ShownContext>
    </ShowContext>
  );
}

/** Apart from its provider, because toasts open dialogs and dialogs show toasts. */
export function DialogOutlet(): ReactNode {
  return useContext(ShownContext);
}

/** What had the focus before the first of a run of dialogs, such as a preview and then its results. */
let opener: Element | null = null;

export function rememberOpener(): void {
  const { activeElement, body } = document;
  if (activeElement !== body && !activeElement?.closest('[role=dialog]')) opener = activeElement;
}

export function returnFocus(): void {
  if (document.querySelector('[role=dialog]')) return;
  const target = opener?.isConnected ? opener : document.querySelector('main');
  opener = null;
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/** The `ref` of a dialog's field that has the focus from the first moment, with the caret after its text. */
export function takeFocus(input: HTMLInputElement | null): void {
  if (!input) return;
  rememberOpener();
  input.focus();
  input.setSelectionRange(input.value.length, input.value.length);
}
