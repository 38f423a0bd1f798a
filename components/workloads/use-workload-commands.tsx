import { useQuery } from '@tanstack/react-query';
import { Box } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { Command } from '@/components/shell/command-palette';
import { requestJson } from '@/lib/client/request';
import { LIMITS } from '@/lib/model/limits';
import { shownAs } from '@/lib/model/records';
import type { WorkloadList } from '@/lib/model/workload';
import { apiPaths, paths } from '@/lib/paths';
import { WorkloadStateBadge } from './state-badge';

const SHOWN = 5;

/** The palette's jobs. The server searches, since the browser holds none of them. */
export function useWorkloadCommands(text: string): Command[] {
  const router = useRouter();
  const q = text.trim().slice(0, LIMITS.searchLength);
  const { data } = useQuery({
    queryKey: ['jump', q],
    queryFn: ({ signal }) => requestJson<WorkloadList>(apiPaths.workloads({ q, limit: SHOWN }), { signal }),
    enabled: q.length > 1,
    gcTime: 0,
  });
  return (data?.workloads ?? []).map((workload) => ({
    key: workload.uid,
    icon: Box,
    label: shownAs(workload).name,
    hint: `${shownAs(workload).kind} in ${workload.namespace}`,
    badge: <WorkloadStateBadge workload={workload} />,
    run: () => router.push(paths.workload({ uid: workload.uid })),
  }));
}
