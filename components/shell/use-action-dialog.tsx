import { type ReactNode, useEffect } from 'react';
import { useShowDialog } from '@/components/ui/dialog-host';
import { Toast, useShowToast } from '@/components/ui/toast';
import { useCanAct } from '@/lib/client/queries';
import type * as Dialogs from './action-dialogs';

function load(): Promise<typeof Dialogs> {
  return import('./action-dialogs');
}

/** Fetches the dialogs once the page is up, so that they open at once, and still do after an upgrade. */
export function usePreloadedDialogs(): void {
  const canAct = useCanAct();
  useEffect(() => {
    // A failure is reported when the user opens a dialog.
    if (canAct) load().catch(() => undefined);
  }, [canAct]);
}

/** Shows an action dialog. Unlike with `next/dynamic`, a chunk that fails to load does not crash the page. */
export function useActionDialog(): (pick: (dialogs: typeof Dialogs) => ReactNode) => void {
  const showDialog = useShowDialog();
  const showToast = useShowToast();
  return (pick) =>
    void load().then(
      (dialogs) => showDialog(pick(dialogs)),
      () =>
        showToast(
          <Toast status="failed" title="Could not open the dialog">
            Its code did not load. Reload the page.
          </Toast>,
        ),
    );
}
