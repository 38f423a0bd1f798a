import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useConnection, useView } from '@/lib/client/live';
import type { Connection } from '@/lib/client/live-stream';
import type { Source } from '@/lib/model/common/schemas';

const DOTS = {
  Live: 'bg-green',
  Connecting: 'bg-control',
  Reconnecting: 'bg-signal',
  Stale: 'bg-signal',
  'Partly stale': 'bg-signal',
};

/** Live only while both links are: browser to Sluice, and Sluice to the cluster. */
function liveness(connection: Connection, sources: Source[] | undefined): keyof typeof DOTS {
  if (connection.status === 'down') return 'Reconnecting';
  const stale = new Set(sources?.flatMap(({ status, cluster }) => (status === 'stale' ? cluster : [])));
  if (stale.size > 0)
    return sources?.some(({ status, cluster }) => status === 'live' && !stale.has(cluster))
      ? 'Partly stale'
      : 'Stale';
  const waiting = !sources || sources.some(({ status }) => status === 'connecting');
  return connection.status === 'connecting' || waiting ? 'Connecting' : 'Live';
}

export function LiveIndicator(): ReactNode {
  const word = liveness(useConnection().connection, useView('queues').data?.sources);
  return (
    <span
      role="status"
      aria-label="Connection"
      className="text-soft flex min-w-0 items-center gap-1.5 px-1 text-xs font-medium"
    >
      <span className={clsx('size-2 shrink-0 rounded-full', DOTS[word])} />
      <span className="truncate">{word}</span>
    </span>
  );
}
