import { resultOf, tookEffect } from '@/lib/model/actions/result';
import type { ReactNode } from 'react';
import { Kubectl } from '@/components/actions/kubectl';
import { describeImpact } from '@/components/queue/history-tab';
import { UndoQuotaButton } from '@/components/quota/edit/buttons';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { clusterLabel, formatExactTime } from '@/lib/client/format';
import type { ActivityRow } from '@/lib/model/actions/activity';
import type { Exception } from '@/lib/model/actions/workload-progress';
import { listed, switchesInWords } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { differenceInWords, recordedChanges } from '@/lib/model/quota/vocabulary';
import { RESULTS, ROUTES_IN, titleOf } from './wording';

interface Props {
  row: ActivityRow;
  /** The cluster has it as a QueueAction. */
  stored: boolean | undefined;
  onClose: () => void;
}

function describeExceptions(groups: Exception[] = []): string {
  return groups
    .map(
      ({ message, sample, count }) => `${sample.length > 0 ? listed(sample, 5, count) : count}: ${message}`,
    )
    .join('\n');
}

/** The whole of a row, whose longer texts the table cuts short. */
export function ActivityDialog({ row, stored, onClose }: Props): ReactNode {
  const { action, queue, before, after, endedAt, endedBy, workloads, progress, stopEvent, quota } = row;
  const facts = {
    When: formatExactTime(row.requestedAt),
    By: row.user,
    Via: ROUTES_IN[row.via] ?? row.via,
    Reason: row.reason,
    Stop: row.stop,
    Queues: stopEvent
      ? listed(stopEvent.queues.map(queueLabel), 50)
      : workloads?.queues?.map(queueLabel).join(', '),
    Change:
      stopEvent?.summary ??
      (quota && recordedChanges(quota).map(differenceInWords).join('\n')) ??
      (!workloads &&
        `From ${switchesInWords(before)} to ${action === 'delete' ? 'deleted' : switchesInWords(after)}`),
    'Put back at': quota?.until && formatExactTime(quota.until),
    'Not put back': quota?.left?.join('\n'),
    Workloads: describeImpact(row),
    [workloads ? 'Progress' : 'Steps']: row.steps.join('; '),
    Skipped: describeExceptions(progress?.skips),
    Failed: describeExceptions(progress?.failures),
    Result: [RESULTS[resultOf(row)].label, row.message].filter(Boolean).join('. '),
    Lifted:
      tookEffect(row) &&
      endedAt &&
      `${formatExactTime(endedAt)}${endedBy ? `, outside Sluice, by ${endedBy}` : ''}`,
    Batch: row.batch,
    Record: row.name,
  };
  return (
    <Dialog
      title={titleOf(row)}
      subtitle={`${(workloads ?? stopEvent ?? quota) ? 'In' : `${queue} in`} ${clusterLabel(row.cluster)}`}
      onClose={onClose}
      footer={
        <>
          {row.quota && <UndoQuotaButton record={row} cluster={row.cluster} onClick={onClose} />}
          <Button onClick={onClose}>Done</Button>
        </>
      }
    >
      <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-2">
        {Object.entries(facts).map(
          ([name, value]) =>
            value && (
              <div key={name} className="contents">
                <dt className="text-dim">{name}</dt>
                <dd className="wrap-anywhere whitespace-pre-line">{value}</dd>
              </div>
            ),
        )}
      </dl>
      {stored && <Kubectl commands={[`kubectl get queueactions.sluice.dev ${row.name} -o yaml`]} />}
    </Dialog>
  );
}
