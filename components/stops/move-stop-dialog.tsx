import { type ReactNode, useState } from 'react';
import { Refusal } from '@/components/actions/confirm-dialog';
import { PhraseField, ReasonField } from '@/components/actions/confirm-fields';
import { PreviewDetails, PreviewFinePrint, PreviewSkeleton } from '@/components/actions/preview-details';
import { useConfirmation } from '@/components/actions/use-confirmation';
import { Button } from '@/components/ui/button';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { ConfirmButtons } from '@/components/ui/confirm-buttons';
import { Dialog } from '@/components/ui/dialog';
import { useShowDialog } from '@/components/ui/dialog-host';
import { SkeletonRows } from '@/components/ui/skeleton';
import { Toast, useShowToast } from '@/components/ui/toast';
import { useView } from '@/lib/client/live';
import { readMove, type TimeField, typedTimesOf, withStart } from '@/lib/client/stop-times';
import { describeWindow, exactWindow } from '@/lib/client/stop-window';
import { isSameStop, moveStop, type StopRef, useMinute } from '@/lib/client/stops';
import { HOUR_MS } from '@/lib/model/common/clock';
import { formatInstant } from '@/lib/model/common/typed-time';
import { capitalize } from '@/lib/model/common/words';
import type { StopMoveAnswer } from '@/lib/model/stops/move';
import type { QueueStop } from '@/lib/model/stops/stop';
import { TimeInput } from './time-fields';
import { subjectOf, verbOf } from './wording';

const EXTENSIONS = { '30 min': HOUR_MS / 2, '1 hour': HOUR_MS, '4 hours': 4 * HOUR_MS };
const TITLE = 'Change the times of this stop?';

function MovedToast({ answer: { stop, outcome } }: { answer: StopMoveAnswer }): ReactNode {
  return (
    <Toast status="done" title={`${verbOf(stop)} ${subjectOf(stop)}: times changed`}>
      {capitalize(describeWindow(stop, useMinute()))}.
      {outcome === 'accepted' && ' No Sluice that may carry out stops has taken them up yet.'}
    </Toast>
  );
}

function MoveForm({ stop }: { stop: QueueStop }): ReactNode {
  const showDialog = useShowDialog();
  const showToast = useShowToast();
  const close = (): void => showDialog(null);
  const minute = useMinute();
  // What is typed is read against the times that the person saw, and at the moment that they typed it.
  const [seen] = useState(stop);
  const [form, setForm] = useState(() => ({
    typed: typedTimesOf(seen),
    own: [] as TimeField[],
    at: Date.now(),
  }));
  const type = (field: TimeField, text: string): void =>
    setForm(({ typed, own }) => {
      const [next, at] = [{ ...typed, [field]: text }, Math.floor(Date.now() / 1000) * 1000];
      return { typed: field === 'start' ? withStart(seen, next, own, at) : next, own: [...own, field], at };
    });
  const { move, times } = readMove(seen, form.typed, form.at);
  const confirmation = useConfirmation<StopMoveAnswer>({
    phrase:
      subjectOf(stop).length < stop.name.length && stop.queues.length === 1 ? subjectOf(stop) : stop.name,
    input: move ?? null,
    preview: (options) => moveStop(stop, { ...move, ...options }),
    apply: (options) => moveStop(stop, { ...move, ...options }),
    onApplied: (answer) => {
      close();
      showToast(<MovedToast answer={answer} />);
    },
  });
  const { problem, applying } = confirmation;
  const [preview, previewProblem] = move ? [confirmation.preview, confirmation.previewProblem] : [];
  const ready = confirmation.ready && Boolean(preview?.steps.length);
  const mayDrain = seen.action === 'hold' && !(Date.parse(seen.drainAt ?? '') <= form.at);
  const end = Date.parse(times.instants.until ?? '');
  const footer = (
    <>
      {preview && <PhraseField confirmation={confirmation} />}
      <ConfirmButtons ready={ready} applying={applying} danger={preview?.destructive} onCancel={close}>
        Change times
      </ConfirmButtons>
    </>
  );
  return (
    <Dialog
      title={TITLE}
      subtitle={`QueueStop ${stop.name}`}
      footer={footer}
      busy={applying}
      onClose={close}
      onSubmit={() => ready && confirmation.confirm()}
    >
      {problem && <Refusal title="Could not change the times" problem={problem} />}
      <p className="wrap-anywhere">
        <span className="font-medium">
          {verbOf(stop)} {subjectOf(stop)}
        </span>{' '}
        <span className="text-soft">· “{stop.reason}”</span>
        <span title={exactWindow(stop)} className="text-soft block">
          {capitalize(describeWindow(stop, minute))}
        </span>
      </p>
      {Date.parse(seen.start) > form.at && (
        <TimeInput field="start" times={{ ...times, typed: form.typed }} typeTime={type} />
      )}
      <div role="group" aria-label="When" className="flex gap-3 max-sm:flex-col">
        {mayDrain && <TimeInput field="drainAt" times={{ ...times, typed: form.typed }} typeTime={type} />}
        <TimeInput field="until" times={{ ...times, typed: form.typed }} typeTime={type} />
      </div>
      {seen.until && (
        <div role="group" aria-label="Extend by" className="flex flex-wrap items-center gap-2">
          <span className="text-soft">Extend by</span>
          {Object.entries(EXTENSIONS).map(([label, ms]) => (
            <Button
              key={label}
              onClick={() => type('until', formatInstant((end || Date.parse(seen.until ?? '')) + ms))}
            >
              {label}
            </Button>
          ))}
        </div>
      )}
      {preview && <PreviewDetails preview={preview} />}
      {move && !preview && !previewProblem && <PreviewSkeleton />}
      {previewProblem && <ProblemCallout title="Cannot change the times" problem={previewProblem} />}
      {preview && <PreviewFinePrint preview={preview} commands={confirmation.commands} />}
      <ReasonField confirmation={confirmation} placeholder="Kept in the activity" />
    </Dialog>
  );
}

export function MoveStopDialog({ stop: ref }: { stop: StopRef }): ReactNode {
  const showDialog = useShowDialog();
  const close = (): void => showDialog(null);
  const { data, problem } = useView('stops');
  const stop = data?.stops.find((one) => isSameStop(one, ref));
  if (stop?.move.allowed) return <MoveForm stop={stop} />;
  return (
    <Dialog
      title={TITLE}
      subtitle={`QueueStop ${ref.name}`}
      footer={<Button onClick={close}>Close</Button>}
      onClose={close}
    >
      {problem && <ProblemCallout title="Could not read the stops" problem={problem} />}
      {!data && !problem && <SkeletonRows label="Loading the stop" rows={2} />}
      {data && <Callout tone="amber">{stop ? stop.move.reason : 'It is gone.'}</Callout>}
    </Dialog>
  );
}
