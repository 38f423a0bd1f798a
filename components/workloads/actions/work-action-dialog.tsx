import { type ReactNode, useState } from 'react';
import { Refusal } from '@/components/actions/confirm-dialog';
import { PhraseField, ReasonField } from '@/components/actions/confirm-fields';
import { PreviewDetails, PreviewFinePrint, PreviewSkeleton } from '@/components/actions/preview-details';
import { useConfirmation } from '@/components/actions/use-confirmation';
import { Button } from '@/components/ui/button';
import { ProblemCallout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import { Choice } from '@/components/ui/choice';
import { ConfirmButtons } from '@/components/ui/confirm-buttons';
import { Dialog } from '@/components/ui/dialog';
import { useShowDialog } from '@/components/ui/dialog-host';
import { useShowToast } from '@/components/ui/toast';
import { requestJson } from '@/lib/client/request';
import { readPriority } from '@/lib/client/typed-priority';
import type { Filter } from '@/lib/client/workloads';
import type { ActionOptions } from '@/lib/model/actions/action';
import type { WorkActionAnswer } from '@/lib/model/actions/workload-action';
import { plural } from '@/lib/model/common/words';
import { shownAs } from '@/lib/model/records';
import { COUNTED_STATES, type WorkAction } from '@/lib/model/vocabulary';
import type { Workload } from '@/lib/model/workloads/workload';
import { apiPaths } from '@/lib/paths';
import { describeReplicas, replicaName } from '../replicas';
import { ExceptionList } from './exception-list';
import { RunDialog, RunToast } from './run-progress';
import { PriorityField, QueueField } from './target-field';
import { EFFECT_MEANINGS, WORK_WORDING } from './wording';

/** Named workloads stand for their whole jobs. `offersReplica` adds the choice of the one replica, where that works. */
export type Subject =
  | { workloads: Workload[]; onStarted?: () => void; offersReplica?: boolean; filter?: undefined }
  | { filter: Filter; cluster: string | undefined; workloads?: undefined };

const TARGET_FIELDS: Partial<Record<WorkAction, typeof QueueField>> = {
  move: QueueField,
  prioritize: PriorityField,
};

function targetOf(action: WorkAction, text: string): { target?: object; error?: string | undefined } {
  if (action === 'move') return { target: { queue: text } };
  return action === 'prioritize' ? readPriority(text) : {};
}

function describeFilter(filter: Filter): string {
  const terms = Object.entries(filter).map(([name, value]) => `${name === 'q' ? 'search' : name}: ${value}`);
  return terms.join(' · ') || 'No filter: every queue and namespace';
}

/** Previews and confirms an action on one workload, on those selected, or on all that match a filter. */
export function WorkActionDialog({ action, subject }: { action: WorkAction; subject: Subject }): ReactNode {
  const showDialog = useShowDialog();
  const showToast = useShowToast();
  const close = (): void => showDialog(null);
  const { workloads, filter } = subject;
  const cluster = subject.workloads ? subject.workloads[0]?.cluster : subject.cluster;
  const only = workloads?.length === 1 ? workloads[0] : undefined;
  const name = only && shownAs(only).name;

  const statesOpen = filter && !filter.state && action !== 'resume';
  // Only work that holds quota has a flavor or a worker, and only suspended work has a set.
  const nonePending = Boolean(filter?.flavor ?? filter?.worker ?? filter?.suspension);
  const [allStates, setAllStates] = useState(nonePending);
  const [target, setTarget] = useState('');
  const [scope, setScope] = useState<'job' | 'workload'>('job');
  const TargetField = TARGET_FIELDS[action];
  const typed = targetOf(action, target);
  const complete = !TargetField || (target !== '' && !typed.error);
  const body = {
    action,
    ...typed.target,
    workloads: workloads?.map(({ uid }) => uid),
    scope: workloads && scope,
    filter: statesOpen && allStates ? { ...filter, state: COUNTED_STATES } : filter,
  };
  const send = (options: ActionOptions): Promise<WorkActionAnswer> =>
    requestJson(apiPaths.workloadActions(cluster), { body: { ...body, ...options } });
  const confirmation = useConfirmation({
    phrase: name ?? action,
    input: complete ? body : null,
    preview: send,
    apply: send,
    onApplied: ({ run }) => {
      if (subject.workloads) subject.onStarted?.();
      showDialog(run && !name ? <RunDialog started={run} /> : null);
      if (run && name) showToast(<RunToast started={run} name={name} />);
    },
  });

  const { previewProblem, problem, applying } = confirmation;
  const preview = complete ? confirmation.preview : undefined;
  const { verb } = WORK_WORDING[action];
  const what = name ?? (workloads ? plural(workloads.length, 'workload') : 'all that match');
  const ready = confirmation.ready && preview !== undefined && preview.count > 0;
  const replicas = subject.workloads && subject.offersReplica ? only?.replicas : undefined;
  // Only a preview says whether replicas can be acted on singly. The choice must stay while the next one loads.
  const [divisible, setDivisible] = useState(false);
  if (preview && preview.count > 0 && divisible === preview.wholeJobs) setDivisible(!preview.wholeJobs);
  const single = name && (!only?.replicas || scope === 'workload');
  const footer = (
    <>
      <PhraseField confirmation={confirmation} />
      <ConfirmButtons
        ready={ready}
        applying={applying}
        danger={preview?.destructive}
        onCancel={close}
        cancelLabel="Go back"
      >
        {verb}{' '}
        {single ? 'workload' : preview ? plural(preview.count, name ? 'replica' : 'workload') : 'workloads'}
      </ConfirmButtons>
    </>
  );
  return (
    <Dialog
      title={`${verb} ${what}?`}
      subtitle={only ? `${shownAs(only).kind} in ${only.namespace}` : filter && describeFilter(filter)}
      footer={footer}
      busy={applying}
      onClose={close}
      onSubmit={() => ready && confirmation.confirm()}
    >
      {problem && <Refusal title={`Could not ${verb.toLowerCase()} ${what}`} problem={problem} />}
      {TargetField && (
        <TargetField workloads={workloads} cluster={cluster} error={typed.error} onChange={setTarget} />
      )}
      {only && replicas && divisible && (
        <Choice
          legend="Act on"
          value={scope}
          onChange={setScope}
          options={[
            {
              value: 'job',
              label: `The whole ${shownAs(only).kind}`,
              description: describeReplicas(replicas),
            },
            { value: 'workload', label: 'Only this replica', description: replicaName(only) },
          ]}
        />
      )}
      {statesOpen && !nonePending && (
        <label className="flex cursor-pointer items-center gap-2.5 rounded-lg border px-3 py-2.5">
          <Checkbox checked={allStates} onChange={setAllStates} />
          Not only pending work: also what is running, reserved or suspended
        </label>
      )}
      {complete && !preview && !previewProblem && <PreviewSkeleton />}
      {previewProblem && (
        <ProblemCallout
          title={`Cannot ${verb.toLowerCase()} ${what}`}
          problem={previewProblem}
          action={<Button onClick={confirmation.previewAgain}>Try again</Button>}
        />
      )}
      {preview && (
        <>
          <PreviewDetails preview={preview} meanings={EFFECT_MEANINGS} />
          <ExceptionList title="Left alone" exceptions={preview.skips} />
          <PreviewFinePrint preview={preview} commands={confirmation.commands} />
          {action === 'suspend' && (
            <ReasonField confirmation={confirmation} placeholder="Shown to everyone who can see the work" />
          )}
        </>
      )}
    </Dialog>
  );
}
