import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useId } from 'react';
import { RepeatButton } from '@/components/schedules/repeat-button';
import { StopToast } from '@/components/stops/stop-toast';
import { StopsInTheWay } from '@/components/stops/stops-in-the-way';
import { useShowDialog } from '@/components/ui/dialog-host';
import { Disclosure } from '@/components/ui/disclosure';
import { useShowToast } from '@/components/ui/toast';
import { requestJson } from '@/lib/client/request';
import type { ActionOptions } from '@/lib/model/actions/action';
import type { BatchAnswer } from '@/lib/model/actions/batch';
import { listed, plural } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { needsStop } from '@/lib/model/stops/vocabulary';
import { type BatchJob, batchRequest, failures, type StartBatch } from './batch-job';
import { BatchProgress } from './batch-progress';
import { BatchResults } from './batch-results';
import { sendBatch, useBatchRun } from './batch-run';
import { ConfirmDialog, isBusy } from './confirm-dialog';
import { useConfirmation } from './use-confirmation';

/** Long enough for a controller's answer, so that a withdrawn request is a failure that can be retried. */
const WAIT_SECONDS = 60;

export function BatchDialog({
  job,
  onStarted,
  start,
}: {
  job: BatchJob;
  onStarted: (() => void) | undefined;
  /** For a retry or an undo. */
  start: StartBatch;
}): ReactNode {
  const showDialog = useShowDialog();
  const showToast = useShowToast();
  const client = useQueryClient();
  const runId = useId();
  const run = useBatchRun(runId);
  const { url, body } = batchRequest(job);
  const named = job.action === 'restore' ? undefined : job;
  const waitSeconds = job.action === 'drain' ? 0 : WAIT_SECONDS;
  const onlyQueue = named?.queues.length === 1 ? named.queues[0] : undefined;

  const confirmation = useConfirmation<BatchAnswer>({
    phrase: named?.cohort ?? onlyQueue?.name ?? (named ? `${named.queues.length} queues` : 'restore'),
    preview: (options) => requestJson(url, { body: { ...body, ...options } }),
    apply: (options: ActionOptions) =>
      needsStop(options)
        ? requestJson(url, { body: { ...body, ...options } })
        : sendBatch(client, runId, { url, body: { ...body, ...options, waitSeconds } }, onStarted),
    onApplied: ({ results, stop }) => {
      if (!stop) return;
      onStarted?.();
      showDialog(null);
      showToast(
        <StopToast stop={stop} subject={plural(results.length - failures(results).length, 'queue')} />,
      );
    },
  });
  if (run) return <BatchProgress job={job} runId={runId} start={start} />;

  const results = confirmation.preview?.results ?? [];
  const refused = failures(results);
  const ids = (named?.queues ?? results).map(({ id }) => queueLabel(id));
  const queues = ids.length > 0 ? plural(ids.length, 'queue') : 'queues';
  return (
    <ConfirmDialog
      action={job.action}
      subject={named?.cohort ? `cohort ${named.cohort}` : queues}
      subtitle={named ? listed(ids, 4) : 'Each goes back to its own earlier state'}
      noun={refused.length > 0 ? plural(ids.length - refused.length, 'queue') : queues}
      confirmation={confirmation}
      busy={job.action === 'delete' && refused.some(({ problem }) => isBusy(problem))}
      futile={refused.length === results.length}
      aside={named && <RepeatButton action={named.action} queues={named.queues} />}
    >
      {named?.action === 'open' && <StopsInTheWay queues={named.queues} />}
      <BatchResults label="Queues that cannot be changed" results={refused} />
      {results.length > refused.length && (ids.length > 4 || !named) && (
        <Disclosure summary="Which queues">
          <BatchResults label="Queues" results={results.filter(({ outcome }) => outcome !== 'failed')} />
        </Disclosure>
      )}
    </ConfirmDialog>
  );
}
