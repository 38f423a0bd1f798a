import { OUTCOME_UNKNOWN } from './wording';
import { RotateCw, Undo2 } from 'lucide-react';
import { type ReactNode } from 'react';
import { NotifyOfDrain } from '@/components/notifications/notify-button';
import { Button } from '@/components/ui/button';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { Dialog } from '@/components/ui/dialog';
import { useShowDialog } from '@/components/ui/dialog-host';
import { Meter } from '@/components/ui/meter';
import { Toast, type ToastStatus, useDismissToast, useShowToast } from '@/components/ui/toast';
import { plural } from '@/lib/model/common/words';
import { type BatchJob, retryJob } from './batch-job';
import { BatchResults } from './batch-results';
import { type BatchRun, useBatchRun } from './batch-run';
import { type Tally, useTally } from './batch-tally';
import { ManifestButton } from './manifest-button';

const CUT_OFF = 'The rest may or may not be done, and is safe to repeat';

interface Props {
  job: BatchJob;
  runId: string;
  /** Opens the confirmation of a retry or an undo. */
  start: (job: BatchJob, onStarted?: () => void) => void;
}

function summary({ done, failed, overtaken, unknown, total }: Tally): string {
  const rest = Object.entries({ failed, overtaken, 'not known': unknown }).filter(([, count]) => count > 0);
  return [`${done} of ${total} done`, ...rest.map(([word, count]) => `${count} ${word}`)].join(', ');
}

function statusOf({ failed, overtaken, unknown, finished }: Tally, { problem }: BatchRun): ToastStatus {
  if (failed + overtaken > 0 || problem) return 'failed';
  return finished ? 'done' : unknown > 0 ? 'unknown' : 'working';
}

/** A run is kept for as long as something shows it. */
function useShownRun(runId: string): BatchRun {
  const run = useBatchRun(runId);
  if (!run) throw new Error('This batch has not begun.');
  return run;
}

function undoJob(job: BatchJob, run: BatchRun, { results }: Tally): BatchJob | undefined {
  const changed = results.some(({ outcome }) => outcome === 'done' || outcome === 'accepted');
  const reversible = job.action !== 'delete' && job.action !== 'restore';
  return run.batch && changed && reversible ? { action: 'restore', batch: run.batch } : undefined;
}

/** Once it is known which of the queues have begun to drain. */
function NotifyOfBatch({ job, run, tally }: { job: BatchJob; run: BatchRun; tally: Tally }): ReactNode {
  if (job.action !== 'drain' || run.sending || tally.finished) return null;
  const queues = run.results.flatMap(({ id, cluster, outcome }) =>
    cluster && outcome !== 'failed' ? { id, cluster } : [],
  );
  return queues.length > 0 && <NotifyOfDrain queues={queues} own />;
}

/** Keeps a batch, and its undo, at hand after its dialog is closed. */
function BatchToast(props: Props): ReactNode {
  const showDialog = useShowDialog();
  const dismiss = useDismissToast();
  const run = useShownRun(props.runId);
  const tally = useTally(props.job.action, props.runId, run);
  const undo = !run.sending && undoJob(props.job, run, tally);
  const actions = (
    <>
      <Button
        onClick={() => {
          dismiss();
          showDialog(<BatchProgress {...props} />);
        }}
      >
        Details
      </Button>
      {undo && (
        <Button icon={Undo2} onClick={() => props.start(undo, dismiss)}>
          Undo
        </Button>
      )}
    </>
  );
  return (
    <Toast status={statusOf(tally, run)} title={tally.title} action={actions}>
      {/* After a failure the toast is a live region, so the count is muted until the batch has finished. */}
      <span aria-live={tally.finished ? undefined : 'off'}>{summary(tally)}</span>
      {run.problem && `. ${CUT_OFF}.`}
      <div className="mt-2 empty:hidden">
        <NotifyOfBatch job={props.job} run={run} tally={tally} />
      </div>
    </Toast>
  );
}

/** A batch from its first result to its last, with retry and undo. */
export function BatchProgress(props: Props): ReactNode {
  const { job, runId, start } = props;
  const run = useShownRun(runId);
  const { sending, problem } = run;
  const showDialog = useShowDialog();
  const showToast = useShowToast();
  const tally = useTally(job.action, runId, run);
  const undo = undoJob(job, run, tally);
  const left = tally.failed + tally.overtaken;
  const manifests = run.results.flatMap(({ manifest }) => manifest ?? []);
  const close = (): void => {
    showDialog(null);
    if (!problem && (undo || !tally.finished)) showToast(<BatchToast {...props} />);
  };
  const footer = (
    <>
      <span className="mr-auto flex gap-2">
        {undo && (
          <Button icon={Undo2} disabled={sending} onClick={() => start(undo)}>
            Undo
          </Button>
        )}
        {manifests.length > 0 && <ManifestButton name="queues" manifests={manifests} />}
      </span>
      {(left > 0 || problem) && (
        <Button
          icon={RotateCw}
          disabled={sending}
          onClick={() => start(retryJob(job, run.batch, tally.results))}
        >
          {problem ? 'Retry' : `Retry ${plural(left, tally.overtaken > 0 ? 'queue' : 'failure')}`}
        </Button>
      )}
      <Button variant="primary" onClick={close}>
        {tally.finished || problem ? 'Done' : 'Continue in the background'}
      </Button>
    </>
  );
  return (
    <Dialog title={tally.title} subtitle={summary(tally)} footer={footer} onClose={close}>
      {problem && <ProblemCallout title={CUT_OFF} problem={problem} />}
      {tally.unknown > 0 && (
        <Callout tone="amber" role="status" title={`Not known for ${plural(tally.unknown, 'queue')}.`}>
          {OUTCOME_UNKNOWN}
        </Callout>
      )}
      <Meter value={tally.done} of={tally.total} />
      <NotifyOfBatch job={job} run={run} tally={tally} />
      <BatchResults label="Results" results={tally.results} />
    </Dialog>
  );
}
