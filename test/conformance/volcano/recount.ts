import type { PodGroup, VolcanoJob } from '@/sandbox/volcano/kinds';

/** A queue's counts by the rules of the manual, sharing no code with the product. */
export function recount(queue: string, groups: PodGroup[], jobs: VolcanoJob[]) {
  const phases = groups
    .filter(({ spec }) => (spec?.queue || 'default') === queue)
    .map(({ status }) => status?.phase ?? 'Pending');
  return {
    pending: phases.filter((phase) => phase === 'Pending').length,
    reserved: 0,
    admitted: phases.filter((phase) => ['Inqueue', 'Running', 'Unknown'].includes(phase)).length,
    suspended: jobs.filter(({ spec, status }) => spec?.queue === queue && status?.state?.phase === 'Aborted')
      .length,
  };
}
