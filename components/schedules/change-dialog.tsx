import type { ReactNode } from 'react';
import { BatchResults } from '@/components/actions/batch-results';
import { Refusal } from '@/components/actions/confirm-dialog';
import { ConsentFields, PhraseField } from '@/components/actions/confirm-fields';
import { PreviewDetails, PreviewFinePrint, PreviewSkeleton } from '@/components/actions/preview-details';
import { type Confirmation, useConfirmation } from '@/components/actions/use-confirmation';
import { ProblemCallout } from '@/components/ui/callout';
import { ConfirmButtons } from '@/components/ui/confirm-buttons';
import { Dialog } from '@/components/ui/dialog';
import { useShowDialog } from '@/components/ui/dialog-host';
import { Toast, useShowToast } from '@/components/ui/toast';
import { deleteSchedule, describeRepeat, editSchedule } from '@/lib/client/schedules';
import { formatMoment } from '@/lib/client/stop-window';
import { useMinute } from '@/lib/client/stops';
import type { ActionOptions } from '@/lib/model/actions/action';
import type { Schedule, ScheduleAnswer } from '@/lib/model/stops/schedule';
import { WindowList } from './window-list';

const DONE = { Create: 'created', Save: 'saved', Suspend: 'suspended', Resume: 'resumed', Delete: 'deleted' };
type Verb = keyof typeof DONE;

function ScheduleToast({
  verb,
  answer: { schedule, outcome },
}: {
  verb: Verb;
  answer: ScheduleAnswer;
}): ReactNode {
  const now = useMinute();
  const next = verb === 'Delete' ? undefined : schedule.windows.find(({ skipped }) => !skipped);
  return (
    <Toast status="done" title={`Schedule ${schedule.name} ${DONE[verb]}`}>
      {next && `Its next window starts ${formatMoment(next.start, now)}. `}
      {outcome === 'accepted' && 'No Sluice that may carry out stops has taken this up yet.'}
    </Toast>
  );
}

export function useOnSaved(verb: Verb): (answer: ScheduleAnswer) => void {
  const showDialog = useShowDialog();
  const showToast = useShowToast();
  return (answer) => {
    showDialog(null);
    showToast(<ScheduleToast verb={verb} answer={answer} />);
  };
}

interface Props {
  verb: Verb;
  title: string;
  subtitle: string;
  confirmation: Confirmation<ScheduleAnswer>;
  /** What the form still lacks. Until then there is no preview. */
  lacking?: string | undefined;
  children?: ReactNode;
}

/** The one dialog that asks before any change to a schedule. */
export function ChangeDialog({ verb, title, subtitle, confirmation, lacking, children }: Props): ReactNode {
  const showDialog = useShowDialog();
  const close = (): void => showDialog(null);
  const { problem, applying } = confirmation;
  const [preview, previewProblem] = lacking ? [] : [confirmation.preview, confirmation.previewProblem];
  const ready = confirmation.ready && preview !== undefined;
  const action = `${verb.toLowerCase()} the schedule`;
  const footer = (
    <>
      {preview && <PhraseField confirmation={confirmation} />}
      <ConfirmButtons
        ready={ready}
        applying={applying}
        danger={verb === 'Delete' || preview?.destructive}
        onCancel={close}
      >
        {verb} schedule
      </ConfirmButtons>
    </>
  );
  return (
    <Dialog
      title={title}
      subtitle={subtitle}
      footer={footer}
      busy={applying}
      wide={children !== undefined}
      onClose={close}
      onSubmit={() => ready && confirmation.confirm()}
    >
      {problem && <Refusal title={`Could not ${action}`} problem={problem} />}
      <div className={children ? 'grid grid-cols-1 items-start gap-x-8 gap-y-4 lg:grid-cols-2' : undefined}>
        {children && <div className="space-y-3">{children}</div>}
        <div className="space-y-4">
          {lacking && <p className="text-dim rounded-lg border border-dashed p-4">{lacking}</p>}
          {!lacking && !preview && !previewProblem && <PreviewSkeleton />}
          {previewProblem && <ProblemCallout title={`Cannot ${action}`} problem={previewProblem} />}
          {preview && (
            <>
              <p className="font-medium wrap-anywhere">{describeRepeat(preview.schedule)}</p>
              {verb !== 'Delete' && <WindowList schedule={preview.schedule} />}
              <PreviewDetails preview={preview} />
              <BatchResults
                label="Queues that cannot be stopped now"
                results={preview.results.filter(({ problem: refusal }) => refusal)}
              />
              {(verb === 'Create' || verb === 'Save') && <ConsentFields confirmation={confirmation} />}
              <PreviewFinePrint preview={preview} commands={confirmation.commands} />
            </>
          )}
        </div>
      </div>
    </Dialog>
  );
}

export function SwitchDialog({
  schedule,
  verb,
}: {
  schedule: Schedule;
  verb: 'Suspend' | 'Resume' | 'Delete';
}): ReactNode {
  const send = ({ dryRun, plan }: ActionOptions): Promise<ScheduleAnswer> =>
    verb === 'Delete'
      ? deleteSchedule(schedule, { dryRun, plan })
      : editSchedule(schedule, { dryRun, plan, suspend: verb === 'Suspend' });
  const onApplied = useOnSaved(verb);
  const confirmation = useConfirmation({ phrase: schedule.name, preview: send, apply: send, onApplied });
  return (
    <ChangeDialog
      verb={verb}
      title={`${verb} this schedule?`}
      subtitle={`QueueStopSchedule ${schedule.name}`}
      confirmation={confirmation}
    />
  );
}
