import { Pencil, Plus, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLazyDialog } from '@/components/shell/use-action-dialog';
import { Button } from '@/components/ui/button';
import { useSession } from '@/lib/client/queries';
import type { ActionSummary } from '@/lib/model/actions/action-record';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type * as Dialogs from './dialogs';

export function useQuotaDialog(): (pick: (dialogs: typeof Dialogs) => ReactNode) => void {
  return useLazyDialog(() => import('./dialogs'));
}

export function ChangeQuotaButton({
  id,
  cluster,
  compact,
}: {
  id: string;
  cluster: string;
  compact?: boolean;
}): ReactNode {
  const open = useQuotaDialog();
  if (!useSession()?.mayChangeQuota) return null;
  const onClick = (): void => open(({ QuotaDialog }) => <QuotaDialog id={id} cluster={cluster} />);
  return compact ? (
    <Button
      variant="ghost"
      icon={Pencil}
      aria-label={`Change the quota of ${queueLabel(id)}`}
      className="align-middle"
      onClick={onClick}
    />
  ) : (
    <Button icon={Pencil} onClick={onClick}>
      Change quota
    </Button>
  );
}

export function CreateQueueButton(): ReactNode {
  const open = useQuotaDialog();
  if (!useSession()?.mayCreateQueues) return null;
  return (
    <Button icon={Plus} onClick={() => open(({ CreateDialog }) => <CreateDialog />)}>
      Create queue
    </Button>
  );
}

export function UndoQuotaButton({
  record,
  cluster,
  onClick,
}: {
  record: ActionSummary;
  cluster: string;
  onClick?: () => void;
}): ReactNode {
  const open = useQuotaDialog();
  const { name, action, quota, phase } = record;
  const undoable = quota?.changes.length && action !== 'createQueue' && phase !== 'running';
  if (!useSession()?.mayChangeQuota || !undoable) return null;
  const undo = (): void => {
    onClick?.();
    open(({ UndoDialog }) => <UndoDialog record={name} cluster={cluster} />);
  };
  return (
    <Button icon={Undo2} onClick={undo}>
      Undo
    </Button>
  );
}
