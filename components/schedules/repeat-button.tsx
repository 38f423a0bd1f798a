import { Repeat } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { useShowDialog } from '@/components/ui/dialog-host';
import { isStopAction } from '@/lib/model/stops/vocabulary';
import { ScheduleDialog } from './schedule-dialog';

/** From the dialog of an action to that of a schedule with the same action and queues. */
export function RepeatButton({
  action,
  queues,
}: {
  action: string;
  queues: readonly { id: string; cluster: string }[];
}): ReactNode {
  const showDialog = useShowDialog();
  if (!isStopAction(action) || new Set(queues.map(({ cluster }) => cluster)).size !== 1) return null;
  return (
    <Button
      variant="ghost"
      icon={Repeat}
      onClick={() => showDialog(<ScheduleDialog action={action} queues={queues} />)}
    >
      Repeat…
    </Button>
  );
}
