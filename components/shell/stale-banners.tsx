import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { formatClockTime } from '@/lib/client/format';
import { useConnection, useView } from '@/lib/client/live';
import { useSession } from '@/lib/client/queries';
import type { Source } from '@/lib/model/common/schemas';
import { listed } from '@/lib/model/common/words';

function headline({ status, since }: Source, names: string): string {
  if (status === 'stale') return `Data of ${names} is from ${formatClockTime(since)}.`;
  if (status === 'forbidden') return `Cannot read ${names}.`;
  return status === 'connecting' ? `Connecting to ${names}.` : `${names}:`;
}

/** One outage hits every scheduler of a cluster, and deserves one banner. */
function troubles(sources: Source[]): Map<string, [Source, ...Source[]]> {
  const groups = new Map<string, [Source, ...Source[]]>();
  for (const source of sources) {
    if (source.status === 'absent' || (source.status === 'live' && !source.message)) continue;
    const key = [source.cluster, source.status, source.message].join(' ');
    groups.set(key, [...(groups.get(key) ?? []), source] as [Source, ...Source[]]);
  }
  return groups;
}

/** Says, on every page, when the data is stale or incomplete, since when, and why. */
export function StaleBanners(): ReactNode {
  const { connection, reconnect } = useConnection();
  const all = useView('queues').data?.sources ?? [];
  const session = useSession();
  // A tenant needs no banner for a scheduler that they may not read. With no rights at all, their page says so.
  const unconcerned = session?.tenant && session.auth !== 'local';
  const sources = all.filter(({ status }) => !unconcerned || status !== 'forbidden');
  const severalClusters = sources.some(({ cluster }) => cluster !== sources[0]?.cluster);
  // Then the data is older than the stream's last event, as the source's own banner says.
  const allStale =
    sources.some(({ status }) => status === 'stale') && !sources.some(({ status }) => status === 'live');
  return (
    <>
      {connection.status === 'down' && (
        <Callout
          tone="amber"
          role="alert"
          title={`Reconnecting.${connection.dataFrom && !allStale ? ` Data is from ${formatClockTime(connection.dataFrom)}.` : ''}`}
          action={<Button onClick={reconnect}>Retry now</Button>}
        >
          {connection.cause}
        </Callout>
      )}
      {[...troubles(sources)].map(([key, group]) => {
        const [first] = group;
        const names =
          listed(group.map(({ title }) => title)) + (severalClusters ? ` in ${first.cluster}` : '');
        const calm =
          first.status === 'connecting' || (first.namespaces !== undefined && first.status === 'live');
        return (
          <Callout
            key={key}
            tone={calm ? 'blue' : 'amber'}
            role={calm ? 'status' : 'alert'}
            title={headline(first, names)}
          >
            {first.message}
          </Callout>
        );
      })}
    </>
  );
}
