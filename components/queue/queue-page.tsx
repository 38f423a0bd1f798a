'use client';

import { CircleAlert, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { QueueWorkersCard } from '@/components/clusters/workers';
import { ScoreCard } from '@/components/forecast/score-card';
import { HistoryCard } from '@/components/history/history-card';
import { Conditions } from '@/components/objects/conditions';
import { Events } from '@/components/objects/events';
import { Yaml } from '@/components/objects/yaml';
import { QueueTimedQuota } from '@/components/quota/timed-quota';
import { QueueStops } from '@/components/stops/queue-stops';
import { ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { Fetched } from '@/components/ui/fetched';
import { SkeletonRows } from '@/components/ui/skeleton';
import { Tabs } from '@/components/ui/tabs';
import { useView } from '@/lib/client/live';
import { useQueueEvents, useQueueYaml } from '@/lib/client/queries';
import { useUrlState } from '@/lib/client/url-state';
import type { ProblemDocument } from '@/lib/model/common/problem';
import type { QueueDetail } from '@/lib/model/queues/queue';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { paths } from '@/lib/paths';
import { ChildrenCard } from './children-card';
import { DetailsCard } from './details-card';
import { HistoryTab } from './history-tab';
import { QueueCounts } from './queue-counts';
import { QueueHeader } from './queue-header';
import { QuotaCard } from './quota-card';
import { StatusPanel } from './status-panel';
import { WorkloadsTab } from './workloads-tab';

interface Props {
  queue: QueueDetail;
}

function EventsTab({ queue }: Props): ReactNode {
  return (
    <Fetched what="the events" query={useQueueEvents(queue)}>
      {({ events }) => <Events events={events} />}
    </Fetched>
  );
}

function YamlTab({ queue }: Props): ReactNode {
  return (
    <Fetched what="the YAML" query={useQueueYaml(queue)}>
      {({ yaml }) => <Yaml yaml={yaml} />}
    </Fetched>
  );
}

function QueueBody({ queue }: Props): ReactNode {
  return (
    <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,1fr)_21rem]">
      <div className="space-y-4">
        <HistoryCard queue={queue} />
        <Card>
          <Tabs
            label="About this queue"
            tabs={[
              { value: 'workloads', label: 'Workloads', content: <WorkloadsTab queue={queue} /> },
              { value: 'history', label: 'History', content: <HistoryTab queue={queue} /> },
              {
                value: 'conditions',
                label: 'Conditions',
                content: <Conditions conditions={queue.conditions} />,
              },
              { value: 'events', label: 'Events', content: <EventsTab queue={queue} /> },
              { value: 'yaml', label: 'YAML', content: <YamlTab queue={queue} /> },
            ]}
          />
        </Card>
      </div>
      <div className="grid grid-cols-1 items-start gap-4 md:max-xl:grid-cols-2">
        <QueueWorkersCard queue={queue} />
        <QuotaCard queue={queue} />
        <ChildrenCard queue={queue} />
        <ScoreCard queue={queue} />
        <DetailsCard queue={queue} />
      </div>
    </div>
  );
}

function QueueProblem({ id, problem }: { id: string; problem: ProblemDocument }): ReactNode {
  const missing = problem.code === 'notFound';
  return (
    <EmptyState
      icon={missing ? SearchX : CircleAlert}
      heading="h1"
      title={missing ? `There is no queue ${queueLabel(id)}` : `Could not show ${queueLabel(id)}`}
      action={<ButtonLink href={paths.queues()}>See all queues</ButtonLink>}
    >
      {problem.detail}
    </EmptyState>
  );
}

export function QueuePage({ id }: { id: string }): ReactNode {
  const [parameters] = useUrlState();
  const { data, problem } = useView('queue', { id, cluster: parameters.get('cluster') ?? undefined });
  if (problem) return <QueueProblem id={id} problem={problem} />;
  const queue = data?.queue;
  return (
    <>
      <QueueHeader id={id} queue={queue} />
      {queue && <StatusPanel queue={queue} />}
      {queue?.stops && (
        <Card>
          <QueueStops queue={queue} className="px-4 py-2" />
        </Card>
      )}
      {queue?.timedQuota && (
        <Card>
          <QueueTimedQuota changes={queue.timedQuota} />
        </Card>
      )}
      {queue?.warnings.map(({ message }, index) => (
        <Callout key={index} tone="amber">
          {message}
        </Callout>
      ))}
      <QueueCounts queue={queue} />
      {queue ? (
        <QueueBody key={queue.uid} queue={queue} />
      ) : (
        <Card>
          <SkeletonRows label="Loading the queue" />
        </Card>
      )}
    </>
  );
}
