import { type ReactNode, useState } from 'react';
import { NotifyOfDrain } from '@/components/notifications/notify-button';
import { QueueLink } from '@/components/queues/queue-link';
import { Toast, type ToastStatus } from '@/components/ui/toast';
import { actionStatus, type ActionStatus, type Evidence } from '@/lib/client/action-status';
import { useActionRecord } from '@/lib/client/actions';
import { useView } from '@/lib/client/live';
import type { ActionAnswer } from '@/lib/model/actions/action';
import type { Queue } from '@/lib/model/queues/queue';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { RequestableAction } from '@/lib/model/vocabulary';
import { ManifestButton } from './manifest-button';
import { ACTIONS, couldNot, OUTCOME_UNKNOWN } from './wording';

interface Props {
  queue: Queue;
  action: RequestableAction;
  answer: Pick<ActionAnswer, 'record' | 'manifest'> & Pick<Evidence, 'outcome'>;
}

/** Follows an action from its answer to its end. */
export function ActionToast({ queue, action, answer }: Props): ReactNode {
  // Once it has ended, what happens to the queue later is no longer about this action.
  const [ended, setEnded] = useState<{ status: ActionStatus; message: string | undefined }>();
  const queues = useView('queues').data?.queues;
  const live = queues ? queues.find(({ uid }) => uid === queue.uid) : queue;
  const record = useActionRecord(
    !ended && (answer.outcome === 'accepted' || answer.outcome === 'unknown') ? answer.record : undefined,
    queue.cluster,
  );
  const status = ended?.status ?? actionStatus({ action, outcome: answer.outcome, record, queue: live });
  if (!ended && status !== 'working' && status !== 'unknown') setEnded({ status, message: record?.message });

  const name = queueLabel(queue.id);
  const { ongoing, past } = ACTIONS[action];
  // A close is done once submissions are refused, but "Closed" is shown only when the watch reports it.
  const stillClosing = action === 'close' && live?.state !== 'closed' && live?.progress;
  const looks: Record<ActionStatus, [ToastStatus, string]> = {
    working: ['working', `${ongoing} ${name}`],
    done: ['done', stillClosing ? `${name} refuses new submissions` : `${past} ${name}`],
    unchanged: ['info', `${name} needed no change`],
    unknown: ['unknown', `${ongoing} ${name}: the outcome is not known`],
    failed: ['failed', couldNot(action, name)],
    overtaken: ['failed', `${ongoing} ${name} was overtaken by another change`],
  };
  const [look, title] = looks[status];
  const manifest = status === 'done' && answer.manifest;
  return (
    <Toast
      status={look}
      title={title}
      action={
        manifest ? (
          <ManifestButton name={queue.name} manifests={[manifest]} />
        ) : (
          action === 'drain' && status === 'working' && <NotifyOfDrain queues={[queue]} own />
        )
      }
    >
      {status === 'unknown' && OUTCOME_UNKNOWN}
      {status === 'failed' && ended?.message}
      {status === 'done' && stillClosing && stillClosing.message}
      {status === 'working' && (live?.progress?.message ?? 'Waiting for the controller')}
      {status === 'working' && live?.progress?.stalled && (
        <QueueLink queue={queue} className="link text-amber block w-fit">
          Stalled. See why
        </QueueLink>
      )}
    </Toast>
  );
}
