import type { ReactNode } from 'react';
import { RepeatButton } from '@/components/schedules/repeat-button';
import { StopToast } from '@/components/stops/stop-toast';
import { Callout } from '@/components/ui/callout';
import { useShowDialog } from '@/components/ui/dialog-host';
import { useShowToast } from '@/components/ui/toast';
import { requestAction, waitSecondsFor } from '@/lib/client/actions';
import { clusterLabel } from '@/lib/client/format';
import type { Queue } from '@/lib/model/queues/queue';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { isTimed, needsStop } from '@/lib/model/stops/vocabulary';
import { countAll, type RequestableAction } from '@/lib/model/vocabulary';
import { ActionToast } from './action-toast';
import { ConfirmDialog, isBusy } from './confirm-dialog';
import { ManifestButton } from './manifest-button';
import { useConfirmation } from './use-confirmation';

/** `queue` is the queue as it was when the person chose the action. */
export function ActionDialog({ queue, action }: { queue: Queue; action: RequestableAction }): ReactNode {
  const showDialog = useShowDialog();
  const showToast = useShowToast();
  const unfinished =
    action === 'delete' && queue.state !== 'deleting' && queue.counts ? countAll(queue.counts) : 0;
  const confirmation = useConfirmation({
    phrase: queue.name,
    preview: (options) =>
      // A plain preview of a busy delete is refused. Until the person has chosen, this one shows what is at stake.
      requestAction(queue, { ifBusy: unfinished > 0 ? 'leave' : undefined, ...options, action }),
    apply: (options) =>
      requestAction(queue, {
        ...options,
        action,
        waitSeconds: needsStop(options) ? 0 : waitSecondsFor(action),
      }),
    onApplied: (answer) => {
      showDialog(null);
      showToast(
        answer.stop ? (
          <StopToast stop={answer.stop} subject={queueLabel(queue.id)} />
        ) : (
          <ActionToast queue={queue} action={action} answer={answer} />
        ),
      );
    },
    onUnknown: (record) => {
      showDialog(null);
      showToast(
        <ActionToast queue={queue} action={action} answer={{ outcome: 'unknown', record, manifest }} />,
      );
    },
  });
  const awaitsTime = queue.actions[action]?.withTime && !isTimed(confirmation.times.instants);
  const undecided = unfinished > 0 && !confirmation.choices.ifBusy;
  const manifest: string | undefined = confirmation.preview?.manifest;
  return (
    <ConfirmDialog
      action={action}
      subject={queueLabel(queue.id)}
      subtitle={`${queue.kind} in ${clusterLabel(queue.cluster)}`}
      noun="queue"
      confirmation={confirmation}
      undecided={undecided}
      busy={undecided || (action === 'delete' && isBusy(confirmation.previewProblem))}
      futile={awaitsTime}
      aside={
        manifest ? (
          <ManifestButton name={queue.name} manifests={[manifest]} />
        ) : (
          <RepeatButton action={action} queues={[queue]} />
        )
      }
    >
      {awaitsTime && (
        <Callout tone="grey">{queue.actions[action]?.reason} To plan for later, give a time below.</Callout>
      )}
    </ConfirmDialog>
  );
}
