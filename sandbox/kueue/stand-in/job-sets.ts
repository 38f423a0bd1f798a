import { podsAtOnce } from '../../kubernetes/types';
import { type JobSet, jobSetOutcome, type Role } from '../../operators/job-set';
import { KINDS } from '../../owners/kinds';
import type { Workload } from '../types';
import { admissionMarks, createWorkload, type ManagedJob, nodeSelectorOf, ownedBy } from './managed-job';
import type { World } from './world';

/** The role, with the pod template that its Workload recorded, placed and marked as it was admitted. */
function asAdmitted(world: World, role: Role, workload: Workload): object {
  const podSet = workload.spec.podSets.find(({ name }) => name === role.name);
  const { metadata, spec } = podSet?.template ?? role.template.spec.template;
  const marks = admissionMarks(world, workload, role.name);
  const template = {
    metadata: {
      labels: { ...metadata?.labels, ...marks.labels },
      annotations: { ...metadata?.annotations, ...marks.annotations },
    },
    spec: { ...spec, nodeSelector: nodeSelectorOf(world, workload, role.name) },
  };
  return { ...role, template: { ...role.template, spec: { ...role.template.spec, template } } };
}

/** One Workload, with a pod set for each role. */
export function managedJobSet(world: World, set: JobSet, workload: Workload | undefined): ManagedJob {
  const { suspend = false, replicatedJobs: roles } = set.spec;
  const statuses = set.status?.replicatedJobsStatus ?? [];
  const outcome = jobSetOutcome(set);
  const podSets = roles.map(({ name, replicas, template: { spec } }) => ({
    name,
    count: replicas * podsAtOnce(spec),
    template: spec.template,
  }));
  return {
    object: set,
    workload,
    suspended: suspend,
    active: statuses.some(({ active }) => active > 0),
    podsReady: roles.every(({ name, replicas }) =>
      statuses.some((status) => status.name === name && status.ready + status.succeeded >= replicas),
    ),
    outcome: outcome && {
      reason: outcome.type === 'Completed' ? 'Succeeded' : 'Failed',
      message: outcome.message ?? '',
    },
    enqueue: () => createWorkload(world, set, ownedBy(KINDS.JobSet, set), podSets),
    async start(admitted) {
      const replicatedJobs = roles.map((role) => asAdmitted(world, role, admitted));
      await world.jobSets?.patch(set, { spec: { suspend: false, replicatedJobs } });
    },
    stop: async () => suspend || world.jobSets?.patch(set, { spec: { suspend: true } }),
  };
}
