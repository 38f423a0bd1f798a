'use client';

import { Eye, Hourglass, Inbox, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { FitButton } from '@/components/fit/fit-button';
import { ButtonLink } from '@/components/ui/button';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { SkeletonRows } from '@/components/ui/skeleton';
import { useView } from '@/lib/client/live';
import { useSession } from '@/lib/client/queries';
import { useUrlState } from '@/lib/client/url-state';
import { listed } from '@/lib/model/common/words';
import type { Tenant } from '@/lib/model/queues/tenant';
import type { Session } from '@/lib/model/session';
import { rowKey } from '@/lib/model/stream';
import { paths } from '@/lib/paths';
import { QueueCard } from './queue-card';
import { WorkCard } from './work-card';

interface Shown {
  tenant: Tenant;
  session: Session;
  namespace: string | undefined;
}

function NamespaceChoice({ tenant: { choices }, session, namespace = '' }: Shown): ReactNode {
  const [, updateUrl] = useUrlState();
  if (session.tenant && !namespace && choices.length < 2) return null;
  return (
    <select
      aria-label="Namespace"
      value={namespace}
      onChange={(event) => updateUrl({ namespace: event.target.value })}
      className="field h-8 sm:w-64!"
    >
      <option value="">{session.tenant ? 'All your namespaces' : 'Choose a namespace'}</option>
      {[...new Set([...choices, namespace])].filter(Boolean).map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}

function Actions(shown: Shown): ReactNode {
  const { tenant, session, namespace } = shown;
  const namespaces = namespace ? [namespace] : session.tenant ? tenant.namespaces : [];
  const clusters = [...new Set([...tenant.queues, ...tenant.sources].map(({ cluster }) => cluster))];
  return (
    <div className="flex items-center gap-2 empty:hidden max-sm:w-full">
      {namespaces.length > 0 && <FitButton namespaces={namespaces} clusters={clusters} />}
      <NamespaceChoice {...shown} />
    </div>
  );
}

const MAX_SUGGESTIONS = 15;

function Suggestions({ namespaces }: { namespaces: string[] }): ReactNode {
  return (
    <div className="flex flex-wrap justify-center gap-1.5">
      {namespaces.slice(0, MAX_SUGGESTIONS).map((name) => (
        <ButtonLink key={name} href={paths.tenant(name)}>
          <span className="max-w-56 truncate">{name}</span>
        </ButtonLink>
      ))}
    </div>
  );
}

function NothingToShow({ tenant, session, namespace }: Shown): ReactNode {
  if (tenant.sources.some(({ status }) => status === 'connecting')) {
    return (
      <EmptyState icon={Hourglass} title="Looking for your queues">
        They appear here as they are found.
      </EmptyState>
    );
  }
  if (namespace) {
    return (
      <EmptyState icon={Inbox} title={`Nothing to see in ${namespace}`}>
        It has no queues or work that you may list.
      </EmptyState>
    );
  }
  return session.tenant ? (
    <EmptyState icon={Lock} title="You have no access to any queues or work">
      Ask your platform team to bind the role sluice-tenant to {session.user.name} in your namespace. This
      page then fills within a few minutes.
    </EmptyState>
  ) : (
    <EmptyState
      icon={Eye}
      title="See what a tenant sees"
      action={<Suggestions namespaces={tenant.choices} />}
    >
      {tenant.choices.length > 0
        ? 'Choose a namespace. This is the page that its tenants land on.'
        : 'No namespace has queues or work yet.'}
    </EmptyState>
  );
}

function Content(shown: Shown): ReactNode {
  const { tenant, session, namespace } = shown;
  if (namespace ? !tenant.choices.includes(namespace) : !session.tenant || tenant.namespaces.length === 0) {
    return (
      <Card>
        <NothingToShow {...shown} />
      </Card>
    );
  }
  return (
    <>
      {tenant.queues.length === 0 && (
        <Callout tone="grey" title="No queues to show yet.">
          A queue appears here once it lies in your namespace, or has had your work in it and may be shown to
          you.
        </Callout>
      )}
      <div className="grid items-start gap-4 empty:hidden lg:grid-cols-2">
        {tenant.queues.map((queue) => (
          <QueueCard key={rowKey(queue)} queue={queue} />
        ))}
      </div>
      <div key={namespace} className="grid items-start gap-4 lg:grid-cols-2">
        <WorkCard
          title="Waiting"
          state="pending,reserved,suspended"
          namespace={namespace}
          whenEmpty="Nothing is waiting."
        />
        <WorkCard title="Running" state="admitted" namespace={namespace} whenEmpty="Nothing is running." />
      </div>
    </>
  );
}

function subtitle({ tenant: { namespaces }, session, namespace }: Shown): string {
  if (!session.tenant)
    return namespace ? `${namespace}, as its tenants see it` : 'One namespace, as its tenants see it';
  return namespaces.length > 0 ? `In ${listed(namespaces)}` : `Signed in as ${session.user.name}`;
}

export function TenantPage(): ReactNode {
  const [parameters] = useUrlState();
  const namespace = parameters.get('namespace') || undefined;
  const session = useSession();
  const { data: tenant, problem } = useView(
    'tenant',
    { namespace },
    {
      keepPrevious: true,
    },
  );
  const shown = tenant && session && { tenant, session, namespace };
  const isCurrent = !namespace || tenant?.namespaces.join() === namespace;
  return (
    <>
      <PageHeader
        title={session?.tenant === false ? 'Tenant view' : 'Your queues'}
        actions={shown && <Actions {...shown} />}
      >
        {shown ? subtitle(shown) : '\u00a0'}
      </PageHeader>
      {problem && <ProblemCallout title="Could not list the queues" problem={problem} />}
      {shown && isCurrent && <Content {...shown} />}
      {!(shown && isCurrent) && !problem && (
        <Card>
          <SkeletonRows label="Loading queues" rows={4} />
        </Card>
      )}
    </>
  );
}
