import type { ReactNode } from 'react';
import { PreviewSkeleton } from '@/components/actions/preview-details';
import { Button } from '@/components/ui/button';
import { ProblemCallout } from '@/components/ui/callout';
import { Dialog } from '@/components/ui/dialog';
import { useShowDialog } from '@/components/ui/dialog-host';
import { problemOf } from '@/lib/client/request';

/** Stands in for a form until what it is made from has come. */
export function LoadingDialog({ title, error }: { title: string; error: Error | null }): ReactNode {
  const showDialog = useShowDialog();
  const close = (): void => showDialog(null);
  return (
    <Dialog wide title={title} onClose={close} footer={<Button onClick={close}>Cancel</Button>}>
      {error ? (
        <ProblemCallout title="Could not read the quota" problem={problemOf(error)} />
      ) : (
        <PreviewSkeleton />
      )}
    </Dialog>
  );
}
