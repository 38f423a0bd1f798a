import type { PodSpec } from '../kubernetes/types';
import { controlledBy } from '../support/objects';
import { requestsOf, sum, toResourceList } from './amounts';
import {
  GROUP_ANNOTATION,
  JOB_KIND,
  JOB_NAME_LABEL,
  JOB_VERSION_ANNOTATION,
  type JobTask,
  POD_GROUP_KIND,
  TASK_ANNOTATION,
  type VolcanoJob,
} from './kinds';
import type { Behaviour } from './releases';

export function groupNameOf({ metadata: { name, uid } }: VolcanoJob, behaviour: Behaviour): string {
  return behaviour.uidInGroupName ? `${name}-${uid}` : name;
}

function membersOf(job: VolcanoJob): { task: JobTask; name: string }[] {
  return (job.spec?.tasks ?? []).flatMap((task) =>
    Array.from({ length: task.replicas ?? 0 }, (_, index) => ({
      task,
      name: `${job.metadata.name}-${task.name}-${index}`,
    })),
  );
}

/** The API server copies a pod's limits into its requests, but Volcano sums the template, which has not been through that. */
function withoutLimits(spec: PodSpec | undefined): PodSpec | undefined {
  const containers = spec?.containers?.map((one) => ({
    ...one,
    resources: { requests: one.resources?.requests },
  }));
  return spec && { ...spec, containers: containers ?? [] };
}

export function groupFor(job: VolcanoJob, name: string): object {
  const { namespace, labels } = job.metadata;
  const { queue, minAvailable, priorityClassName } = job.spec ?? {};
  const gang = membersOf(job).slice(0, minAvailable);
  const minResources = toResourceList(
    sum(gang.map(({ task }) => requestsOf(withoutLimits(task.template?.spec)))),
  );
  return {
    ...POD_GROUP_KIND,
    metadata: { namespace, name, labels, ownerReferences: controlledBy(JOB_KIND, job) },
    spec: { queue, minMember: minAvailable, minResources, priorityClassName },
  };
}

export function podsFor(job: VolcanoJob, groupName: string): { metadata: { name: string } }[] {
  return membersOf(job).map(({ task: { name: taskName, template }, name }) => ({
    kind: 'Pod',
    metadata: {
      namespace: job.metadata.namespace,
      name,
      ownerReferences: controlledBy(JOB_KIND, job),
      labels: {
        ...template?.metadata?.labels,
        [JOB_NAME_LABEL]: job.metadata.name,
        'volcano.sh/job-namespace': job.metadata.namespace,
        'volcano.sh/queue-name': job.spec?.queue,
      },
      annotations: {
        ...template?.metadata?.annotations,
        [GROUP_ANNOTATION]: groupName,
        [TASK_ANNOTATION]: taskName,
        [JOB_VERSION_ANNOTATION]: String(job.status?.version ?? 0),
      },
    },
    spec: { schedulerName: job.spec?.schedulerName, ...template?.spec },
  }));
}
