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
