import { RotateCw, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { ProblemCallout } from '@/components/ui/callout';
import { Dialog } from '@/components/ui/dialog';
import { useShowDialog } from '@/components/ui/dialog-host';
import { Meter } from '@/components/ui/meter';
import { Toast, useDismissToast, useShowToast } from '@/components/ui/toast';
import type { BatchResult } from '@/lib/model/batch';
import type { ProblemDocument } from '@/lib/model/problem';
import { plural } from '@/lib/model/words';
import { type BatchJob, retryJob } from './batch-job';
import { BatchResults } from './batch-results';
import { type Tally, useTally } from './batch-tally';
import { ManifestButton } from './manifest-button';

/** What has been heard of a batch so far. */
export interface BatchRun {
  batch: string | undefined;
  total: number;
  results: BatchResult[];
}

interface Props {
  job: BatchJob;
  run: BatchRun;
  /** Opens the confirmation of a retry or an undo. */
  start: (job: BatchJob, onStarted?: () => void) => void;
}

function summary({ done, failed, total }: Tally): string {
  return `${done} of ${total} done${failed > 0 ? `, ${failed} failed` : ''}`;
}

function undoJob({ job, run }: Props): BatchJob | undefined {
  const changed = run.results.some(({ outcome }) => outcome === 'done' || outcome === 'accepted');
  const reversible = job.action !== 'delete' && job.action !== 'restore';
  return run.batch && changed && reversible ? { action: 'restore', batch: run.batch } : undefined;
}

/** Keeps a batch, and its undo, at hand after its dialog is closed. */
function BatchToast(props: Props): ReactNode {
  const showDialog = useShowDialog();
  const dismiss = useDismissToast();
  const live = useTally(props.job.action, props.run.results, props.run.total);
  // Once it has finished, what happens to its queues later is no longer about this batch.
  const [final, setFinal] = useState<Tally>();
  if (!final && live.finished) setFinal(live);
  const tally = final ?? live;
  const undo = undoJob(props);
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
    <Toast
      status={tally.failed > 0 ? 'failed' : tally.finished ? 'done' : 'working'}
      title={tally.title}
      action={actions}
    >
      {summary(tally)}
    </Toast>
  );
}

/** A batch from its first result to its last, with retry and undo. */
export function BatchProgress({
  sending,
  problem,
  ...props
}: Props & { sending?: boolean; problem?: ProblemDocument }): ReactNode {
  const { job, run, start } = props;
  const showDialog = useShowDialog();
  const showToast = useShowToast();
  const tally = useTally(job.action, run.results, run.total);
  const undo = undoJob(props);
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
      {(tally.failed > 0 || problem) && (
        <Button
          icon={RotateCw}
          disabled={sending}
          onClick={() => start(retryJob(job, run.batch, run.results))}
        >
          {problem ? 'Retry' : `Retry ${plural(tally.failed, 'failure')}`}
        </Button>
      )}
      <Button variant="primary" busy={sending} onClick={close}>
        {tally.finished || problem ? 'Done' : 'Continue in the background'}
      </Button>
    </>
  );
  return (
    <Dialog title={tally.title} subtitle={summary(tally)} footer={footer} busy={sending} onClose={close}>
      {problem && (
        <ProblemCallout title="The rest may or may not be done, and is safe to repeat" problem={problem} />
      )}
      <Meter value={tally.done} of={tally.total} />
      <BatchResults label="Results" results={run.results} />
    </Dialog>
  );
}
