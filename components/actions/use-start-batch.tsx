import { useActionDialog } from '@/components/shell/use-action-dialog';
import type { StartBatch } from './batch-job';

let dialogs = 0;

/** Opens the confirmation of a batch, also in place of another. */
export function useStartBatch(): StartBatch {
  const show = useActionDialog();
  const start: StartBatch = (job, onStarted) =>
    show(({ BatchDialog }) => <BatchDialog key={++dialogs} job={job} onStarted={onStarted} start={start} />);
  return start;
}
