import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { Box, Search } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type Command, splitVerb } from '@/components/shell/command';
import { useCanAct, useSession } from '@/lib/client/queries';
import { problemOf, requestJson } from '@/lib/client/request';
import { plural } from '@/lib/model/common/words';
import { shownAs } from '@/lib/model/records';
import { COUNTED_STATES, WORK_ACTIONS } from '@/lib/model/vocabulary';
import type { Workload, WorkloadList } from '@/lib/model/workloads/workload';
import { apiPaths, paths } from '@/lib/paths';
import { useWorkItems } from './actions/use-work-items';
import { JobStateBadge } from './replicas';

const SHOWN = 5;

/** The server searches, since the browser holds no jobs. */
function useFound(enabled: boolean, q: string, state?: string): UseQueryResult<WorkloadList> {
  return useQuery({
    queryKey: ['jump', enabled, q, state],
    queryFn: ({ signal }) =>
      requestJson<WorkloadList>(apiPaths.workloads({ q, state, collapse: 'true', limit: SHOWN }), { signal }),
    enabled,
    gcTime: 0,
  });
}

interface Results {
  visits: Command[];
  actions: Command[];
  searching: boolean;
  failure: string | undefined;
}

/** The palette's jobs: "train" goes to one, and "suspend train" asks to suspend it. */
export function useWorkloadCommands(search: string): Results {
  const router = useRouter();
  const itemsFor = useWorkItems();
  const several = (useSession()?.clusters.length ?? 1) > 1;
  const { action, rest } = splitVerb(search, useCanAct() ? WORK_ACTIONS : []);
  const named = useFound(search.length > 1, search);
  const targets = useFound(
    action !== undefined,
    rest,
    action === 'resume' ? 'suspended' : COUNTED_STATES.join(','),
  );
  const about = (workload: Workload): Pick<Command, 'label' | 'hint' | 'badge'> => {
    const { kind, name } = shownAs(workload);
    const hint = `${kind} in ${workload.namespace}${several ? `, on ${workload.cluster}` : ''}`;
    return { label: name, hint, badge: <JobStateBadge workload={workload} /> };
  };

  const visits: Command[] = (named.data?.workloads ?? []).map((workload) => ({
    ...about(workload),
    key: workload.uid,
    icon: Box,
    run: () => router.push(paths.workload({ uid: workload.uid })),
  }));
  const total = named.data?.total ?? 0;
  if (total > SHOWN) {
    const run = (): void => router.push(paths.workloads({ q: search }));
    visits.push({
      key: 'workloads',
      icon: Search,
      label: `See all ${plural(named.data?.matched ?? total, 'workload')}`,
      run,
    });
  }
  const actions = (targets.data?.workloads ?? []).flatMap((workload) =>
    itemsFor({ workloads: [workload] })
      .filter((item) => item.action === action)
      .map(({ icon, label, onSelect }) => ({
        ...about(workload),
        key: `${action} ${workload.uid}`,
        icon,
        label: `${label} ${about(workload).label}`,
        run: onSelect,
      })),
  );
  const error = named.error ?? targets.error;
  const unread = named.data?.total === null ? 'They cannot be read.' : undefined;
  return {
    visits,
    actions,
    searching: named.isLoading || targets.isLoading,
    failure: error ? problemOf(error).detail : unread,
  };
}
