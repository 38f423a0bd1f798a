import { useActionDialog } from '@/components/shell/use-action-dialog';
import type { BatchJob } from './batch-job';

let dialogs = 0;

/** Opens the confirmation of a batch, also in place of another. */
export function useStartBatch(): (job: BatchJob, onStarted?: () => void) => void {
  const show = useActionDialog();
  return (job, onStarted) =>
    show(({ BatchDialog }) => <BatchDialog key={++dialogs} job={job} onStarted={onStarted} />);
}
