import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Kubectl } from '@/components/actions/kubectl';
import { Button } from '@/components/ui/button';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { Dialog } from '@/components/ui/dialog';
import { useShowDialog } from '@/components/ui/dialog-host';
import { SkeletonRows } from '@/components/ui/skeleton';
import { useShowToast } from '@/components/ui/toast';
import { useView } from '@/lib/client/live';
import { problemOf } from '@/lib/client/request';
import { describeWindow, exactWindow } from '@/lib/client/stop-window';
import { endStop, isSameStop, type StopRef, useMinute } from '@/lib/client/stops';
import { listed, plural } from '@/lib/model/common/words';
import type { QueueStop } from '@/lib/model/stops/stop';
import { StopQueues } from './stop-queues';
import { StopToast } from './stop-toast';
import { subjectOf, verbOf } from './wording';

interface Props {
  stops: StopRef[];
  /** What the person wanted to open, when that is how they came here. */
  opening?: string;
}

function StopToEnd({ stop }: { stop: QueueStop }): ReactNode {
  return (
    <div className="space-y-2">
      <p className="wrap-anywhere">
        <span className="font-medium">“{stop.reason}”</span>
        <span title={exactWindow(stop)} className="text-soft block">
          {verbOf(stop)} {describeWindow(stop, useMinute())}
          {stop.by && ` · by ${stop.by}`}
        </span>
      </p>
      <StopQueues stop={stop} linked={false} />
      {!stop.end.allowed && (
        <Callout tone="amber" title={`You cannot end ${stop.name}.`}>
          {stop.end.reason}
        </Callout>
      )}
    </div>
  );
}

export function EndStopDialog({ stops: refs, opening }: Props): ReactNode {
  const showDialog = useShowDialog();
  const showToast = useShowToast();
  const close = (): void => showDialog(null);
  const { data, problem } = useView('stops');
  const stops = data?.stops.filter((stop) => refs.some((ref) => isSameStop(ref, stop))) ?? [];
  const endable = stops.filter(({ end }) => end.allowed);
  const ending = useMutation({
    mutationFn: (chosen: QueueStop[]) => Promise.all(chosen.map(endStop)),
    onSuccess: (answers) => {
      close();
      for (const { stop } of answers) showToast(<StopToast stop={stop} subject={subjectOf(stop)} ended />);
    },
  });
  // Once they are being ended, the live list would only say that they are over.
  const shown = ending.isPending ? ending.variables : stops;
  const names = listed(refs.map(({ name }) => name));
  const noun = refs.length > 1 ? plural(refs.length, 'stop') : 'stop';
  const started = shown.some(({ phase }) => phase !== 'Scheduled') || shown.length === 0;
  const repeats = shown.some(({ schedule }) => schedule);
  const verb = started ? 'End' : repeats ? 'Skip' : 'Call off';
  const footer = (
    <>
      <Button disabled={ending.isPending} onClick={close}>
        Cancel
      </Button>
      <Button type="submit" variant="primary" disabled={endable.length === 0} busy={ending.isPending}>
        {verb} {noun}
      </Button>
    </>
  );
  return (
    <Dialog
      title={opening ? `End the ${noun} on ${opening}?` : `${verb} this stop?`}
      subtitle={`QueueStop ${names}`}
      footer={footer}
      busy={ending.isPending}
      onClose={close}
      onSubmit={() => endable.length > 0 && !ending.isPending && ending.mutate(endable)}
    >
      {ending.error && <ProblemCallout title={`Could not end ${names}`} problem={problemOf(ending.error)} />}
      {problem && <ProblemCallout title="Could not read the stops" problem={problem} />}
      <p className="text-[14px]">
        {opening && 'A queue cannot be opened while a stop is on it. '}
        {started ? 'Ending a stop puts each of its queues back as it was.' : 'Its queues will be left alone.'}
        {repeats && ' This window does not come back. The schedule goes on with the next.'}
      </p>
      {!data && !problem && <SkeletonRows label="Loading the stop" rows={2} />}
      {data && shown.length === 0 && <Callout tone="grey">It is gone already.</Callout>}
      {shown.map((stop) => (
        <StopToEnd key={`${stop.name} ${stop.cluster}`} stop={stop} />
      ))}
      <Kubectl commands={shown.map(({ name }) => `kubectl delete queuestops.sluice.dev ${name}`)} />
    </Dialog>
  );
}
