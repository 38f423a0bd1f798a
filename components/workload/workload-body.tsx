import type { UseQueryResult } from '@tanstack/react-query';
import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { Conditions } from '@/components/objects/conditions';
import { Events } from '@/components/objects/events';
import { Yaml } from '@/components/objects/yaml';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { Dash } from '@/components/ui/count';
import { Fetched } from '@/components/ui/fetched';
import { Stat, Stats } from '@/components/ui/stats';
import { Tabs } from '@/components/ui/tabs';
import { Ago, Elapsed } from '@/components/ui/time';
import { Position } from '@/components/workloads/cells';
import { useWorkloadEvents, useWorkloadInFull, useWorkloadYaml } from '@/lib/client/workloads';
import { formatNumber } from '@/lib/model/common/words';
import type { WorkloadAnswer, WorkloadDetail } from '@/lib/model/workloads/workload-detail';
import { OnWorker } from '../clusters/on-worker';
import { PlacementNote } from '../clusters/placement-note';
import { Logs, PodTable } from './pods';
import { Replicas } from './replicas';
import { ChecksCard, DetailsCard, RequestsCard } from './side-cards';
import { Timeline } from './timeline';
import { WhyPanel } from './why-panel';

const PreemptionNote = dynamic(
  async () => (await import('@/components/preemptions/preemption-note')).PreemptionNote,
  { ssr: false },
);

interface Props {
  workload: WorkloadDetail;
}

function EventsTab({ workload }: Props): ReactNode {
  return (
    <Fetched what="the events" query={useWorkloadEvents(workload)}>
      {({ events }) => <Events events={events} />}
    </Fetched>
  );
}

function YamlTab({ workload }: Props): ReactNode {
  return (
    <Fetched what="the YAML" query={useWorkloadYaml(workload)}>
      {({ yaml }) => <Yaml yaml={yaml} />}
    </Fetched>
  );
}

function Figures({ workload, full }: Props & { full: UseQueryResult<WorkloadAnswer> }): ReactNode {
  const { position, positionEstimated, waitingSince, admittedAt, createdAt, state, priority, priorityClass } =
    workload;
  const [label, since] = waitingSince
    ? ['Waiting for', waitingSince]
    : state === 'admitted' && admittedAt
      ? ['Admitted for', admittedAt]
      : ['Age', createdAt];
  const { placement } = workload;
  const { pods, podCount } = full.data ?? {};
  const running = pods?.filter(({ phase }) => phase === 'Running').length;
  return (
    <Stats label="Figures">
      <Stat
        label="Position in line"
        value={<Position workload={workload} />}
        note={
          position
            ? positionEstimated
              ? 'Estimated by priority and age'
              : 'As the scheduler reports it'
            : 'Not in line'
        }
      />
      <Stat
        label={label}
        value={<Elapsed since={since} />}
        note={
          <>
            Submitted <Ago time={createdAt} />
          </>
        }
      />
      <Stat
        label="Priority"
        value={formatNumber(priority)}
        note={priorityClass ? `Class ${priorityClass}` : 'No class'}
      />
      {placement ? (
        <Stat label="Pods" value={<Dash />} note={`On ${placement.worker ?? 'a worker'}`} />
      ) : (
        <Stat
          label="Pods"
          value={
            full.isPending ? undefined : typeof podCount === 'number' ? formatNumber(podCount) : <Dash />
          }
          note={
            pods
              ? podCount === pods.length && pods.length > 0 && `${running} running`
              : !full.isPending && 'Cannot be read'
          }
        />
      )}
    </Stats>
  );
}

export function WorkloadBody({ workload }: Props): ReactNode {
  const full = useWorkloadInFull(workload);
  const read = full.isPlaceholderData || full.isError ? undefined : full.data?.workload;
  // Pods and events tell more than the watch does, but only the watch is current.
  const why =
    read?.state === 'admitted' && workload.state === 'admitted' && workload.why?.code !== 'evicting'
      ? read.why
      : workload.why && {
          ...workload.why,
          schedulerMessage: workload.why.schedulerMessage ?? read?.why?.schedulerMessage,
        };

  const { placement, copies } = workload;
  const ownPods = full.data?.pods ?? [];
  const { preemptions = [], unread = [] } = full.data ?? {};
  const pastUnread = unread.find(({ code }) => code === 'ledger');

  const part = (what: string, source: string, show: (answer: WorkloadAnswer) => ReactNode): ReactNode => (
    <Fetched what={what} query={full}>
      {(answer) =>
        show(answer) ?? (
          <div className="p-4">
            <Callout tone="red" title={`Could not read ${what}:`}>
              {answer.unread.find(({ code }) => code === source)?.message}
            </Callout>
          </div>
        )
      }
    </Fetched>
  );

  return (
    <>
      {why && <WhyPanel why={why} workload={workload} />}
      <PlacementNote workload={workload} />
      {preemptions.length > 0 && <PreemptionNote preemptions={preemptions} />}
      {pastUnread && (
        <Callout tone="amber" title="Its earlier runs and preemptions are missing.">
          {pastUnread.message}
        </Callout>
      )}
      <Figures workload={workload} full={full} />
      <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,1fr)_21rem]">
        <Card>
          <Tabs
            label="About this workload"
            tabs={[
              ...(workload.replicas
                ? [{ value: 'replicas', label: 'Replicas', content: <Replicas workload={workload} /> }]
                : []),
              {
                value: 'timeline',
                label: 'Timeline',
                content: part(
                  'the timeline',
                  'object',
                  ({ timeline }) => timeline && <Timeline milestones={timeline} />,
                ),
              },
              {
                value: 'pods',
                label: 'Pods',
                content: placement ? (
                  <>
                    <OnWorker tab="pods" placement={placement} copies={copies} />
                    {/* Plain pods have counterparts on the manager, which never start. */}
                    {ownPods.length > 0 && <PodTable pods={ownPods} />}
                  </>
                ) : (
                  part('the pods', 'pods', ({ pods }) => pods && <PodTable pods={pods} />)
                ),
              },
              {
                value: 'logs',
                label: 'Logs',
                content: placement ? (
                  <OnWorker tab="logs" placement={placement} copies={copies} />
                ) : (
                  part('the pods', 'pods', ({ pods }) => pods && <Logs workload={workload} pods={pods} />)
                ),
              },
              {
                value: 'conditions',
                label: 'Conditions',
                content: part(
                  'the conditions',
                  'object',
                  ({ conditions }) => conditions && <Conditions conditions={conditions} />,
                ),
              },
              { value: 'events', label: 'Events', content: <EventsTab workload={workload} /> },
              { value: 'yaml', label: 'YAML', content: <YamlTab workload={workload} /> },
            ]}
          />
        </Card>
        <div className="grid grid-cols-1 items-start gap-4 md:max-xl:grid-cols-2">
          <ChecksCard checks={full.data?.checks ?? []} />
          <RequestsCard workload={workload} />
          <DetailsCard workload={workload} />
        </div>
      </div>
    </>
  );
}
