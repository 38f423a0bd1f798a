import { resultOf } from '@/lib/model/actions/result';
import { TONE_TEXT } from '@/components/ui/tone';
import { History, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStartBatch } from '@/components/actions/use-start-batch';
import { EFFECT_WORDING } from '@/components/actions/wording';
import { LOGGED_WORDING, RESULTS } from '@/components/activity/wording';
import { UndoQuotaButton } from '@/components/quota/edit/buttons';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { EmptyState } from '@/components/ui/empty-state';
import { Entry, EntryList } from '@/components/ui/entry-list';
import { Ago } from '@/components/ui/time';
import { useCanAct } from '@/lib/client/queries';
import type { ActionSummary } from '@/lib/model/actions/action-record';
import { formatNumber } from '@/lib/model/common/words';
import type { QueueDetail } from '@/lib/model/queues/queue';
import { QUOTA_EFFECT_WORDING } from '@/lib/model/quota/vocabulary';

export function describeImpact({ impact }: ActionSummary): string {
  return Object.entries({ ...EFFECT_WORDING, ...QUOTA_EFFECT_WORDING })
    .flatMap(([effect, { label }]) => (impact?.[effect] ? `${label}: ${formatNumber(impact[effect])}` : []))
    .join(' · ');
}

function PastAction({
  record,
  latest,
  cluster,
}: {
  record: ActionSummary;
  latest: boolean;
  cluster: string;
}): ReactNode {
  const start = useStartBatch();
  const canAct = useCanAct();
  const { action, user, via, phase, reason, message, steps, batch, endedAt, endedBy } = record;
  const undoable = canAct && latest && phase === 'done' && action !== 'restore' && action !== 'delete';
  const { label, tone } = RESULTS[resultOf(record)];
  const heading = (
    <>
      <span className="font-medium">{LOGGED_WORDING[action].verb}</span>{' '}
      <span className="text-dim">
        by {user}{' '}
        {via === 'outside'
          ? 'outside Sluice'
          : `via ${{ stop: 'a stop', timer: 'a timed change' }[via] ?? via.toUpperCase()}`}
      </span>{' '}
      {phase !== 'done' && <Badge tone={tone}>{label}</Badge>}
    </>
  );
  return (
    <Entry time={record.requestedAt} heading={heading}>
      {record.quota && <p>{[`${record.quota.summary}.`, ...(record.quota.left ?? [])].join(' ')}</p>}
      {reason && <p className="text-ink">“{reason}”</p>}
      {message && <p className={phase === 'done' ? undefined : TONE_TEXT[tone]}>{message}</p>}
      {phase !== 'done' && steps.length > 0 && <p className="text-xs">Already done: {steps.join('; ')}</p>}
      <p className="text-dim text-xs empty:hidden">{describeImpact(record) || null}</p>
      {endedAt && endedBy && (
        <p className="text-amber text-xs">
          Reverted by {endedBy} <Ago time={endedAt} />
        </p>
      )}
      {undoable && batch && (
        <Button icon={Undo2} className="mt-1" onClick={() => start({ action: 'restore', batch })}>
          Undo its batch
        </Button>
      )}
      {latest && (
        <div className="mt-1 empty:hidden">
          <UndoQuotaButton record={record} cluster={cluster} />
        </div>
      )}
    </Entry>
  );
}

export function HistoryTab({ queue: { history, historyKept, cluster } }: { queue: QueueDetail }): ReactNode {
  return (
    <>
      {!historyKept && (
        <div className="p-4 pb-1">
          <Callout tone="grey">
            Actions are remembered only until Sluice restarts. To keep them in the cluster, run{' '}
            <code className="font-mono text-xs whitespace-nowrap">sluice install</code>.
          </Callout>
        </div>
      )}
      {history.length === 0 ? (
        <EmptyState icon={History} title="No actions yet">
          Who stopped or opened this queue, when and why, appears here.
        </EmptyState>
      ) : (
        <EntryList label="History">
          {history.map((record, index) => (
            <PastAction key={record.name} record={record} latest={index === 0} cluster={cluster} />
          ))}
        </EntryList>
      )}
    </>
  );
}
