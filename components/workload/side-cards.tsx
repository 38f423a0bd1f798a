import type { ReactNode } from 'react';
import { Detail, LabelList } from '@/components/queue/details-card';
import { QueueLink } from '@/components/queues/queue-link';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Entry, EntryList } from '@/components/ui/entry-list';
import type { Tone } from '@/components/ui/tone';
import { describeBorrowing } from '@/components/workloads/borrowed-mark';
import { formatAmount } from '@/lib/client/format';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { byScarcity } from '@/lib/model/queues/quota';
import { jobOf } from '@/lib/model/records';
import type { Check, WorkloadDetail } from '@/lib/model/workloads/workload-detail';

// More than these are the pods of a group, which have a tab of their own.
const SHOWN_OWNERS = 3;

const CHECK_TONES: Record<string, Tone> = {
  Ready: 'green',
  Pending: 'blue',
  Retry: 'amber',
  Rejected: 'red',
};

export function RequestsCard({ workload }: { workload: WorkloadDetail }): ReactNode {
  const { requests, flavors, replicas, borrowed } = workload;
  const resources = Object.keys(requests).sort(byScarcity);
  return (
    <Card title="Requests">
      {resources.length === 0 ? (
        <p className="text-soft p-4">It asks for nothing.</p>
      ) : (
        <dl className="space-y-2 p-4 wrap-anywhere">
          {resources.map((resource) => (
            <Detail key={resource} name={resource}>
              <span className="font-medium tabular-nums">
                {formatAmount(resource, requests[resource] ?? 0)}
              </span>
              {replicas && (
                <span className="text-dim block">
                  {formatAmount(resource, replicas.requests[resource] ?? 0)} for all replicas
                </span>
              )}
            </Detail>
          ))}
          {flavors && <Detail name="Flavor">{flavors.join(', ')}</Detail>}
        </dl>
      )}
      {borrowed && (
        <p className="text-soft border-t p-4 text-xs">
          <span className="text-violet font-medium">Its queue borrows.</span> {describeBorrowing(borrowed)}
        </p>
      )}
    </Card>
  );
}

export function ChecksCard({ checks }: { checks: Check[] }): ReactNode {
  if (checks.length === 0) return null;
  return (
    <Card title="Admission checks">
      <EntryList label="Checks">
        {checks.map(({ name, state, message, since }) => (
          <Entry
            key={name}
            time={since}
            heading={
              <>
                <span className="font-medium">{name}</span>{' '}
                <Badge tone={CHECK_TONES[state] ?? 'grey'}>{state}</Badge>
              </>
            }
          >
            {message}
          </Entry>
        ))}
      </EntryList>
    </Card>
  );
}

export function DetailsCard({ workload }: { workload: WorkloadDetail }): ReactNode {
  const { queue, queueMissing, grantedBy, cluster, namespace, owner, kind, name, uid, labels } = workload;
  const { otherOwners = [], createdBy, service, user } = workload;
  const job = jobOf(workload);
  const parts = otherOwners.length <= SHOWN_OWNERS ? otherOwners : [];
  return (
    <Card title="Details">
      <dl className="space-y-2 p-4 wrap-anywhere">
        <Detail name="Queue">
          {queueMissing ? `${queueLabel(queue)} (missing)` : <QueueLink queue={{ id: queue, cluster }} />}
        </Detail>
        {grantedBy && (
          <Detail name="Quota from">
            <QueueLink queue={{ id: grantedBy, cluster }} />
          </Detail>
        )}
        <Detail name="Namespace">{namespace}</Detail>
        {user && <Detail name="Submitter">{user}</Detail>}
        {job && <Detail name="Kind">{`${job.kind} (${job.apiVersion})`}</Detail>}
        {service && <Detail name="Ends">Only when it is stopped</Detail>}
        {createdBy && <Detail name="Created by">{`${createdBy.kind} ${createdBy.name}`}</Detail>}
        {parts.toReversed().map((part) => (
          <Detail key={part.uid} name={part.kind}>
            {part.name}
          </Detail>
        ))}
        {owner?.uid !== uid && <Detail name={kind}>{name}</Detail>}
        <Detail name="UID">
          <code className="font-mono text-xs">{uid}</code>
        </Detail>
      </dl>
      <LabelList labels={labels} />
    </Card>
  );
}
