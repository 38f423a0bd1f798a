import { handled } from '@/lib/client/known-runs';
import { OUTCOME_UNKNOWN } from '@/components/actions/wording';
import { useMutation } from '@tanstack/react-query';
import { Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { Dialog } from '@/components/ui/dialog';
import { useShowDialog } from '@/components/ui/dialog-host';
import { Meter } from '@/components/ui/meter';
import { Spinner } from '@/components/ui/spinner';
import { Toast } from '@/components/ui/toast';
import { clusterLabel } from '@/lib/client/format';
import { problemOf, requestJson } from '@/lib/client/request';
import { ON_ANY_REPLICA, useRun, useRuns } from '@/lib/client/workloads';
import type { WorkRun } from '@/lib/model/actions/workload-action';
import { formatNumber, plural } from '@/lib/model/common/words';
import { apiPaths } from '@/lib/paths';
import { ExceptionList } from './exception-list';
import { WORK_WORDING } from './wording';

const UNCONFIRMED = 'The cluster took the request, but its controller has not acted on it yet.';

/** "120 of 400 done, 3 skipped". */
function tallyOf(run: WorkRun): string {
  const { done, total, skipped, failed, unconfirmed, finishedAt } = run;
  const rest = { skipped, failed, unconfirmed, 'not reached': finishedAt ? total - handled(run) : 0 };
  const parts = Object.entries(rest).flatMap(([word, count]) =>
    count > 0 ? [`${formatNumber(count)} ${word}`] : [],
  );
  return [`${formatNumber(done)} of ${formatNumber(total)} done`, ...parts].join(', ');
}

export function RunDialog({ started }: { started: WorkRun }): ReactNode {
  const showDialog = useShowDialog();
  const close = (): void => showDialog(null);
  const { data: run, error, refetch } = useRun(started);
  const stop = useMutation({
    mutationFn: () => requestJson(apiPaths.workloadRun(run.id, '/stop'), { body: {} }),
    ...ON_ANY_REPLICA,
    onSuccess: () => refetch(),
  });
  const running = run.phase === 'running';
  const footer = (
    <>
      {running && (
        <Button icon={Square} busy={stop.isPending} onClick={() => stop.mutate()}>
          Stop
        </Button>
      )}
      <Button variant="primary" onClick={close}>
        {running ? 'Go on in the background' : 'Done'}
      </Button>
    </>
  );
  return (
    <Dialog
      title={run.summary}
      subtitle={`By ${run.user} in ${clusterLabel(run.cluster)}`}
      footer={footer}
      onClose={close}
    >
      <div className="space-y-2">
        <p
          role="status"
          aria-live={run.finishedAt ? 'polite' : 'off'}
          className="flex items-center gap-2 font-medium tabular-nums"
        >
          {!run.finishedAt && <Spinner className="text-blue size-4" />}
          {tallyOf(run)}
        </p>
        <Meter value={handled(run)} of={run.total} />
      </div>
      {run.unknown && (
        <Callout tone="amber" role="status">
          {run.unknown}
        </Callout>
      )}
      {run.message && run.message !== run.unknown && <Callout tone="amber">{run.message}</Callout>}
      {run.unconfirmed > 0 && !run.unknown && (
        <Callout tone="amber">{`${plural(run.unconfirmed, 'workload')}: ${UNCONFIRMED}`}</Callout>
      )}
      {error && <ProblemCallout title="Could not follow it" problem={problemOf(error)} />}
      {stop.error && <ProblemCallout title="Could not stop it" problem={problemOf(stop.error)} />}
      <ExceptionList title="Failed" exceptions={run.failures} failed />
      <ExceptionList title="Skipped" exceptions={run.skips} />
    </Dialog>
  );
}

/** For one workload. It shows as done only when the watch confirms that. */
export function RunToast({ started, name }: { started: WorkRun; name: string }): ReactNode {
  const { data: run, error } = useRun(started);
  const { verb, ongoing, past } = WORK_WORDING[run.action];
  if (run.done > 0) return <Toast status="done" title={`${past} ${name}`} />;
  if (run.unknown)
    return (
      <Toast status="unknown" title={`${ongoing} ${name}: the outcome is not known`}>
        {run.finishedAt ? run.unknown : OUTCOME_UNKNOWN}
      </Toast>
    );
  if (!run.finishedAt)
    return (
      <Toast status={error ? 'failed' : 'working'} title={`${ongoing} ${name}`}>
        {error && `Could not follow it: ${problemOf(error).detail}`}
      </Toast>
    );
  return (
    <Toast
      status="failed"
      title={
        run.unconfirmed > 0
          ? `Not yet ${past.toLowerCase()}: ${name}`
          : `Could not ${verb.toLowerCase()} ${name}`
      }
    >
      {(run.failures[0] ?? run.skips[0] ?? run).message ?? UNCONFIRMED}
    </Toast>
  );
}

/** Runs go on without their dialog, and may be somebody else's. */
export function RunsUnderWay(): ReactNode {
  const showDialog = useShowDialog();
  const runs = useRuns().filter(({ finishedAt, total }) => !finishedAt && total > 1);
  if (runs.length === 0) return null;
  return (
    <Card label="Actions under way">
      <ul className="divide-y">
        {runs.map((run) => (
          <li key={run.id} className="flex flex-wrap items-center gap-x-4 gap-y-1 px-4 py-2">
            <p className="text-soft min-w-0 grow wrap-anywhere">
              <span className="text-ink font-medium">{run.summary}</span> by {run.user} · {tallyOf(run)}
              {run.unknown && <span className="text-amber"> · the API server has not answered</span>}
            </p>
            <Meter value={handled(run)} of={run.total} className="w-32" />
            <Button onClick={() => showDialog(<RunDialog started={run} />)}>Follow or stop</Button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
