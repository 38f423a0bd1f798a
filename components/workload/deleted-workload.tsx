import type { ReactNode } from 'react';
import { PreemptionNote } from '@/components/preemptions/preemption-note';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { Ago } from '@/components/ui/time';
import { formatExactTime } from '@/lib/client/format';
import { useSession } from '@/lib/client/queries';
import type { WorkloadAnswer } from '@/lib/model/workloads/workload-detail';
import { DetailsCard, RequestsCard } from './side-cards';
import { Timeline } from './timeline';

/** What the ledger has of a workload that the cluster has deleted. */
export function DeletedWorkload({
  answer,
  deletedAt,
}: {
  answer: WorkloadAnswer;
  deletedAt: string;
}): ReactNode {
  const { workload, timeline, preemptions = [] } = answer;
  const demo = useSession()?.demo;
  return (
    <>
      <Callout tone="grey">
        Deleted from the cluster <Ago time={deletedAt} />, on {formatExactTime(deletedAt)}. This is
        Sluice&apos;s record of it, which has no pods, logs, events or YAML.
        {demo && " Jobs from before the demo's start are generated."}
      </Callout>
      {preemptions.length > 0 && <PreemptionNote preemptions={preemptions} />}
      <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,1fr)_21rem]">
        <Card title="Timeline">
          <Timeline milestones={[...(timeline ?? []), { kind: 'deleted', at: deletedAt }]} />
        </Card>
        <div className="grid grid-cols-1 items-start gap-4 md:max-xl:grid-cols-2">
          <RequestsCard workload={workload} />
          <DetailsCard workload={workload} />
        </div>
      </div>
    </>
  );
}
