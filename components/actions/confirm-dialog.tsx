import type { ReactNode } from 'react';
import { isAboutTime, TimeFields } from '@/components/stops/time-fields';
import { Button } from '@/components/ui/button';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { ConfirmButtons } from '@/components/ui/confirm-buttons';
import { Dialog } from '@/components/ui/dialog';
import { useShowDialog } from '@/components/ui/dialog-host';
import type { Preview } from '@/lib/model/actions/action';
import type { ProblemDocument } from '@/lib/model/common/problem';
import { isStopAction } from '@/lib/model/stops/vocabulary';
import type { RecordedAction } from '@/lib/model/vocabulary';
import { ConsentFields, IfBusyField, PhraseField, ReasonField } from './confirm-fields';
import { ImpactList } from './impact-list';
import { PreviewDetails, PreviewFinePrint, PreviewSkeleton } from './preview-details';
import { type Confirmation, voidsPreview } from './use-confirmation';
import { ACTIONS, couldNot, withoutApiAdvice } from './wording';

/** A delete that is refused for these can go on with an `ifBusy`. */
export function isBusy(problem: ProblemDocument | undefined): boolean {
  return problem?.code === 'busy' || problem?.code === 'workUnknown';
}

const TAKES_REASON: readonly RecordedAction[] = ['hold', 'close', 'drain', 'delete'];

function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

export function Refusal({ title, problem }: { title: string; problem: ProblemDocument }): ReactNode {
  return (
    <div ref={scrollIntoView} className="scroll-m-4">
      {problem.code === 'outcomeUnknown' || problem.code === 'noAnswer' ? (
        <Callout tone="amber" role="alert" title="The outcome is not known.">
          {problem.detail} Activity lists what was done.
        </Callout>
      ) : voidsPreview(problem) && problem.steps.length === 0 ? (
        <Callout tone="amber" role="alert" title="Nothing was done. Check the new preview.">
          {withoutApiAdvice(problem.detail)}
        </Callout>
      ) : (
        <ProblemCallout title={title} problem={problem} />
      )}
    </div>
  );
}

interface Props {
  action: RecordedAction;
  /** "research", or "12 queues". */
  subject: string;
  subtitle: string;
  /** What follows the verb on the button. */
  noun: string;
  confirmation: Confirmation<Preview & { steps?: string[] }>;
  /** Whether a delete has work in its way. */
  busy: boolean;
  /** The preview only shows that work, until the person says what becomes of it. */
  undecided?: boolean;
  /** Nothing is left that could be done. */
  futile?: boolean;
  /** At the footer's left. */
  aside?: ReactNode;
  children?: ReactNode;
}

/** The one dialog that asks before any action, on one queue or many. */
export function ConfirmDialog({
  action,
  subject,
  subtitle,
  noun,
  confirmation,
  busy,
  undecided,
  futile,
  aside,
  children,
}: Props): ReactNode {
  const showDialog = useShowDialog();
  const close = (): void => showDialog(null);
  const { previewProblem, problem, applying } = confirmation;
  const [preview, atStake] = undecided ? [undefined, confirmation.preview] : [confirmation.preview];
  const ready = confirmation.ready && !futile && !undecided;
  const { verb } = ACTIONS[action];
  const takesTimes = isStopAction(action);
  const footer = (
    <>
      {/* In the footer, where a long preview cannot push it out of sight. */}
      {preview && <PhraseField confirmation={confirmation} />}
      <span className="mr-auto max-sm:not-empty:w-full">{aside}</span>
      <ConfirmButtons
        ready={ready}
        applying={applying}
        danger={action === 'delete' || preview?.destructive}
        onCancel={close}
      >
        {confirmation.times.instants.start ? `Schedule ${verb.toLowerCase()}` : `${verb} ${noun}`}
      </ConfirmButtons>
    </>
  );
  return (
    <Dialog
      title={`${verb} ${subject}?`}
      subtitle={subtitle}
      footer={footer}
      busy={applying}
      onClose={close}
      onSubmit={() => ready && confirmation.confirm()}
    >
      {problem && <Refusal title={couldNot(action, subject)} problem={problem} />}
      {/* Above the preview, which is long, and changes with the choice. */}
      {(busy || confirmation.choices.ifBusy) && <IfBusyField confirmation={confirmation} />}
      {preview && (
        <PreviewDetails
          preview={{
            ...preview,
            warnings: preview.warnings.filter((one) => !(takesTimes && isAboutTime(one))),
          }}
        />
      )}
      {atStake && <p className="text-[14px]">A delete of the queue alone would have this effect:</p>}
      {atStake?.impact && <ImpactList impact={atStake.impact} open />}
      {!confirmation.preview && !previewProblem && <PreviewSkeleton />}
      {previewProblem &&
        (isBusy(previewProblem) ? (
          <Callout tone="amber" role="alert">
            {withoutApiAdvice(previewProblem.detail)}
          </Callout>
        ) : (
          <ProblemCallout
            title={`Cannot ${verb.toLowerCase()} ${subject}`}
            problem={previewProblem}
            action={<Button onClick={confirmation.previewAgain}>Try again</Button>}
          />
        ))}
      {previewProblem?.impact && <ImpactList impact={previewProblem.impact} open />}
      {children}
      <ConsentFields confirmation={confirmation} />
      {preview && <PreviewFinePrint preview={preview} commands={confirmation.commands} />}
      {preview && TAKES_REASON.includes(action) && <ReasonField confirmation={confirmation} />}
      {takesTimes && (preview || Object.keys(confirmation.times.typed).length > 0) && (
        <TimeFields confirmation={confirmation} mayDrain={action === 'hold'} />
      )}
    </Dialog>
  );
}
