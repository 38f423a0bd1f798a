import { Box } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { Command } from '@/components/shell/command';
import { useJobSearch } from '@/lib/client/job-search';
import { paths } from '@/lib/paths';
import { jobKey, UnqueuedBadge } from './unqueued-badge';

const SHOWN = 5;

/** The palette's jobs that have no workload, and the pod whose whole name was typed. */
export function useUnqueuedCommands(search: string): {
  visits: Command[];
  searching: boolean;
  gaps: string[];
} {
  const router = useRouter();
  const { data, problem, searching } = useJobSearch(search);
  const visits = (data?.jobs ?? []).slice(0, SHOWN).map((job): Command => {
    const { kind, namespace, name, partOf, unqueued } = job;
    const [uid] = job.workloads;
    const href = uid && !unqueued ? paths.workload({ uid }) : paths.workloads({ q: name, namespace });
    return {
      key: jobKey(job),
      icon: Box,
      label: name,
      hint: `${kind}${partOf ? ` of the ${partOf.kind} ${partOf.name}` : ''} in ${namespace}`,
      badge: unqueued && <UnqueuedBadge unqueued={unqueued} />,
      run: () => router.push(href),
    };
  });
  const gaps = problem
    ? [`Could not look for jobs that have no workload: ${problem.detail}`]
    : (data?.unread ?? []).map(({ message }) => message);
  return { visits, searching, gaps };
}
