import { type ReactNode, useState } from 'react';
import { ProblemCallout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import { SkeletonRows } from '@/components/ui/skeleton';
import { clusterLabel } from '@/lib/client/format';
import { useView } from '@/lib/client/live';
import { useSession } from '@/lib/client/queries';
import { compareNames, plural, searchWords } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';

export interface Picked {
  /** Undefined until a queue is picked. A schedule lives in one cluster. */
  cluster: string | undefined;
  ids: string[];
}

const SHOWN = 50;

export function QueuePicker({
  picked,
  fixedCluster,
  onChange,
}: {
  picked: Picked;
  fixedCluster: boolean;
  onChange: (picked: Picked) => void;
}): ReactNode {
  const { data, problem } = useView('queues');
  const severalClusters = (useSession()?.clusters.length ?? 0) > 1;
  const [search, setSearch] = useState('');
  // Those picked before lead the list, and one that is ticked stays where it is.
  const [first] = useState(picked);
  const known = (data?.queues ?? []).filter(({ cluster }) => (picked.cluster ?? cluster) === cluster);
  const gone = data ? first.ids.filter((id) => !known.some((queue) => queue.id === id)) : [];
  const words = searchWords(search);
  const rows = [...gone.map((id) => ({ id, cluster: first.cluster ?? '', kind: 'Not found' })), ...known]
    .filter(({ id, kind }) => words.every((word) => `${queueLabel(id)} ${kind}`.toLowerCase().includes(word)))
    .sort(
      (a, b) =>
        Number(first.ids.includes(b.id)) - Number(first.ids.includes(a.id)) || compareNames(a.id, b.id),
    );
  const toggle = (id: string, cluster: string, checked: boolean): void => {
    const ids = checked ? [...picked.ids, id] : picked.ids.filter((one) => one !== id);
    onChange({ ids, cluster: ids.length > 0 || fixedCluster ? cluster : undefined });
  };
  return (
    <div role="group" aria-label="Queues">
      <div className="mb-1.5 flex justify-between">
        <span className="font-medium">Queues</span>{' '}
        <span className="text-dim">{picked.ids.length} picked</span>
      </div>
      {problem && <ProblemCallout title="Could not list the queues" problem={problem} />}
      <input
        type="search"
        aria-label="Find a queue"
        placeholder="Find a queue"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
        className="field"
      />
      <div className="mt-1.5 max-h-32 overflow-y-auto rounded-md border py-1">
        {!data && !problem && <SkeletonRows label="Loading the queues" rows={2} />}
        {rows.slice(0, SHOWN).map(({ id, cluster, kind }) => (
          <label
            key={`${id} ${cluster}`}
            className="hover:bg-hover flex h-7 cursor-pointer items-center gap-2.5 px-2.5"
          >
            <Checkbox
              checked={picked.ids.includes(id)}
              onChange={(checked) => toggle(id, cluster, checked)}
            />
            <span className="grow truncate">{queueLabel(id)}</span>{' '}
            <span className="text-dim shrink-0 text-xs">
              {kind}
              {severalClusters && ` in ${clusterLabel(cluster)}`}
            </span>
          </label>
        ))}
        {data && (rows.length === 0 || rows.length > SHOWN) && (
          <p className="text-dim px-2.5 py-1 text-xs">
            {rows.length === 0
              ? 'No queue matches.'
              : `${plural(rows.length - SHOWN, 'more queue')}. Type a name to find one.`}
          </p>
        )}
      </div>
    </div>
  );
}
