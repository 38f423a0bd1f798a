import { type ReactNode, useEffect } from 'react';
import { ChunkFailure } from '@/components/ui/chunk';
import { useShowDialog } from '@/components/ui/dialog-host';
import { useShowToast } from '@/components/ui/toast';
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

type Opener<Chunk> = (pick: (dialogs: Chunk) => ReactNode) => void;

export function useActionDialog(): Opener<typeof Dialogs> {
  return useLazyDialog(load);
}

/** Shows a dialog once its code has come. Unlike with `next/dynamic`, a failure does not crash the page. */
export function useLazyDialog<Chunk>(fetchChunk: () => Promise<Chunk>): Opener<Chunk> {
  const showDialog = useShowDialog();
  const showToast = useShowToast();
  return (pick) =>
    void fetchChunk().then(
      (dialogs) => showDialog(pick(dialogs)),
      () => showToast(<ChunkFailure what="the dialog" />),
    );
}
