import clsx from 'clsx';
import { Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Refusal } from '@/components/actions/confirm-dialog';
import { PhraseField, ReasonField } from '@/components/actions/confirm-fields';
import { PreviewSkeleton } from '@/components/actions/preview-details';
import { Button } from '@/components/ui/button';
import { ProblemCallout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import { ConfirmButtons } from '@/components/ui/confirm-buttons';
import { Dialog } from '@/components/ui/dialog';
import { useShowDialog } from '@/components/ui/dialog-host';
import { Toast, useDismissToast, useShowToast } from '@/components/ui/toast';
import { useActionRecord } from '@/lib/client/actions';
import { clusterLabel } from '@/lib/client/format';
import { useQuotaChange } from '@/lib/client/quota';
import { resultOf } from '@/lib/model/actions/result';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { QuotaAnswer } from '@/lib/model/quota/change';
import { apiPaths } from '@/lib/paths';
import { QuotaPreview } from './quota-preview';

interface Props<Answer> {
  title: string;
  cluster: string;
  url: string;
  /** Undefined while the form asks for nothing, or has an error. `idle` is shown then. */
  body: object | undefined;
  idle?: string;
  /** On the button. */
  verb: string;
  /** In place of the toast that follows the change and offers its undo. */
  onApplied?: (answer: Answer) => void;
  /** The form, beside its preview. */
  children?: ReactNode;
}

function UndoButton({
  record,
  cluster,
  onClick,
}: {
  record: string;
  cluster: string;
  onClick?: () => void;
}): ReactNode {
  const showDialog = useShowDialog();
  const open = (): void => {
    onClick?.();
    showDialog(<UndoDialog key={record} record={record} cluster={cluster} />);
  };
  return (
    <Button icon={Undo2} onClick={open}>
      Undo
    </Button>
  );
}

function ChangeToast({ answer, cluster }: { answer: QuotaAnswer; cluster: string }): ReactNode {
  const dismiss = useDismissToast();
  const followed = useActionRecord(answer.outcome === 'accepted' ? answer.record : undefined, cluster);
  if (!answer.record) return <Toast status="info" title="Nothing had to be changed" />;
  const result = answer.outcome === 'done' ? 'done' : followed ? resultOf(followed) : 'running';
  const undo = <UndoButton record={answer.record} cluster={cluster} onClick={dismiss} />;
  if (result === 'running')
    return (
      <Toast status="working" title="Changing the quota">
        {answer.summary}
      </Toast>
    );
  if (result === 'done')
    return (
      <Toast status="done" title="Changed the quota" action={undo}>
        {answer.summary}
      </Toast>
    );
  return (
    <Toast
      status={result === 'unknown' ? 'unknown' : 'failed'}
      title="The change of quota did not finish"
      action={undo}
    >
      {followed?.message} {followed?.steps.length ? `What stands: ${followed.steps.join('; ')}.` : ''}
    </Toast>
  );
}

/** The one dialog for a change of quota, its undo and a new queue: a form, and the preview that follows it. */
export function ChangeDialog<Answer extends QuotaAnswer>({
  title,
  cluster,
  url,
  body,
  idle,
  verb,
  onApplied,
  children,
}: Props<Answer>): ReactNode {
  const [showDialog, showToast] = [useShowDialog(), useShowToast()];
  const change = useQuotaChange<Answer>(url, body);
  const { preview, previewProblem, problem, applying, answer } = change;
  const [reason, setReason] = useState('');
  const [typed, setTyped] = useState('');
  // By label, so that consent to one thing does not pass to another as the form changes.
  const [given, setGiven] = useState<string[]>([]);
  const close = (): void => showDialog(null);
  const applied = useEffectEvent((done: Answer) => {
    if (onApplied) return onApplied(done);
    close();
    showToast(<ChangeToast answer={done} cluster={cluster} />);
  });
  useEffect(() => answer && applied(answer), [answer]);

  const offers = preview?.offers ?? [];
  const phrase = queueLabel(preview?.changes[0]?.queue ?? '');
  const agreed =
    offers.every(({ label }) => given.includes(label)) && (!preview?.destructive || typed.trim() === phrase);
  const isHalfDone = Boolean(problem?.steps.length);
  const ready = change.current && Boolean(preview?.steps.length) && agreed && !isHalfDone;
  const footer = (
    <>
      <PhraseField confirmation={{ preview, phrase, typed, setTyped }} />
      {problem?.record && !onApplied && <UndoButton record={problem.record} cluster={cluster} />}
      <ConfirmButtons
        ready={ready}
        applying={applying}
        danger={preview?.destructive}
        onCancel={close}
        cancelLabel={isHalfDone ? 'Close' : 'Cancel'}
      >
        {verb}
      </ConfirmButtons>
    </>
  );
  return (
    <Dialog
      title={title}
      subtitle={`In ${clusterLabel(cluster)}`}
      wide={Boolean(children)}
      footer={footer}
      busy={applying}
      onClose={close}
      onSubmit={() =>
        ready &&
        !applying &&
        change.apply({ reason: reason.trim() || undefined, consent: offers.map(({ consent }) => consent) })
      }
    >
      {problem && <Refusal title={`Could not ${verb.toLowerCase()}`} problem={problem} />}
      <div className={clsx('grid grid-cols-1 items-start gap-x-8 gap-y-4', children && 'lg:grid-cols-2')}>
        {children && <div className="space-y-4">{children}</div>}
        <section
          aria-label="Preview"
          aria-busy={Boolean(body) && !change.current}
          className={clsx('space-y-4', children && 'max-lg:border-t max-lg:pt-4 lg:sticky lg:top-0')}
        >
          {!body && <p className="text-dim">{idle}</p>}
          {body && !preview && !previewProblem && <PreviewSkeleton />}
          {previewProblem && (
            <ProblemCallout
              title={`Cannot ${verb.toLowerCase()}`}
              problem={previewProblem}
              action={
                previewProblem.status >= 500 && <Button onClick={change.previewAgain}>Try again</Button>
              }
            />
          )}
          {preview && <QuotaPreview preview={preview} waits={change.waits} />}
          {offers.map(({ consent, label }) => (
            <label
              key={label}
              className="border-amber/40 flex cursor-pointer gap-2.5 rounded-lg border px-3 py-2.5 wrap-anywhere"
            >
              <span className="mt-0.5">
                <Checkbox
                  checked={given.includes(label)}
                  onChange={(checked) =>
                    setGiven(checked ? [...given, label] : given.filter((one) => one !== label))
                  }
                />
              </span>
              <span>
                {label}{' '}
                <strong className="font-semibold">
                  {consent === 'liveEdit' ? 'Edit it live all the same.' : 'Go ahead all the same.'}
                </strong>
              </span>
            </label>
          ))}
          {preview && <ReasonField confirmation={{ reason, setReason }} />}
        </section>
      </div>
    </Dialog>
  );
}

export function UndoDialog({ record, cluster }: { record: string; cluster: string }): ReactNode {
  return (
    <ChangeDialog
      title="Undo the change of quota?"
      cluster={cluster}
      url={apiPaths.undoQuota(record, cluster)}
      body={{}}
      verb="Undo change"
    />
  );
}
