import clsx from 'clsx';
import { CircleDashed, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { NotifyOfDrain } from '@/components/notifications/notify-button';
import { QueueLink } from '@/components/queues/queue-link';
import { STATE_TONES } from '@/components/queues/state-badge';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Meter } from '@/components/ui/meter';
import { Ago, Elapsed } from '@/components/ui/time';
import { TONE_TEXT, TONE_TINT } from '@/components/ui/tone';
import { listed } from '@/lib/model/common/words';
import type { Blocker, Progress, QueueDetail, StoppedBy } from '@/lib/model/queues/queue';

function Author({ stoppedBy: { outside, by, at, reason } }: { stoppedBy: StoppedBy }): ReactNode {
  return (
    <p className="text-soft">
      {reason && <span className="text-ink">“{reason}” · </span>}
      Stopped{outside && ' outside Sluice'}
      {by && ` by ${by}`} {at && <Ago time={at} />}
    </p>
  );
}

function ProgressLine({ progress, queue }: { progress: Progress; queue: QueueDetail }): ReactNode {
  const since = queue.stateSince;
  const { message, total, remaining, stalled } = progress;
  return (
    <div className="space-y-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-2">
        <span className="font-medium">{message}</span>
        {stalled && <Badge tone="amber">Stalled</Badge>}
        {since && (
          <span className="text-dim ml-auto">
            <Elapsed since={since} suffix=" so far" />
          </span>
        )}
        {queue.state === 'draining' && <NotifyOfDrain queues={[queue]} />}
      </div>
      {/* With no workload left it waits for something else, and a full bar would read as finished. */}
      {total !== undefined && remaining !== null && remaining > 0 && (
        <Meter value={Math.max(0, total - remaining)} of={total} />
      )}
    </div>
  );
}

function BlockerLine({
  blocker: { message, nextStep, stuck, count, objects },
}: {
  blocker: Blocker;
}): ReactNode {
  const Icon = stuck ? TriangleAlert : CircleDashed;
  const names = objects.map(
    ({ kind, namespace, name }) => `${kind} ${namespace ? `${namespace}/` : ''}${name}`,
  );
  return (
    <div className="flex gap-2.5 px-4 py-3">
      <Icon aria-hidden className={clsx('mt-0.5 size-4 shrink-0', stuck ? 'text-amber' : 'text-dim')} />
      <div className="min-w-0 space-y-0.5">
        <p>{message}</p>
        {names.length > 0 && (
          <p className="text-dim text-xs">{listed(names, 5, Math.max(count, names.length))}</p>
        )}
        <p className="text-soft">
          <span className="font-medium">Next step:</span> {nextStep}
        </p>
      </div>
    </div>
  );
}

/** Why the queue is not simply open, who did it, how far it has come, and what is in its way. */
export function StatusPanel({ queue }: { queue: QueueDetail }): ReactNode {
  const { state, cause, stoppedBy, inheritedFrom, progress, blockers, cluster } = queue;
  if (!cause && !stoppedBy && !progress && blockers.length === 0) return null;
  const tone = STATE_TONES[state];
  return (
    <Card label="Status" className="divide-y wrap-anywhere">
      {(cause || stoppedBy) && (
        <div className={clsx('space-y-0.5 px-4 py-3', TONE_TINT[tone])}>
          <p className={clsx('font-medium', TONE_TEXT[tone])}>{cause}</p>
          {stoppedBy && <Author stoppedBy={stoppedBy} />}
          {inheritedFrom && (
            <p className="text-soft">
              It follows <QueueLink queue={{ id: inheritedFrom, cluster }} />.
            </p>
          )}
        </div>
      )}
      {progress && <ProgressLine progress={progress} queue={queue} />}
      {blockers.map((blocker, index) => (
        <BlockerLine key={index} blocker={blocker} />
      ))}
    </Card>
  );
}
