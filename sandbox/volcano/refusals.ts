import type { Pod } from '../kubernetes/types';
import {
  GROUP_ANNOTATION,
  type PodGroup,
  type Queue,
  QUEUE_ANNOTATION,
  SCHEDULER_NAME,
  type VolcanoJob,
} from './kinds';
import type { Behaviour } from './releases';

// Each rule returns the words in which Volcano's webhook refuses, or undefined to allow.

export interface Known {
  behaviour: Behaviour;
  queues: Queue[];
}

function find({ queues }: Known, name: string | undefined): Queue | undefined {
  return queues.find(({ metadata }) => metadata.name === name);
}

function childrenOf({ queues }: Known, name: string): string[] {
  return queues.filter(({ spec }) => spec?.parent === name).map(({ metadata }) => metadata.name);
}

function notFound({ behaviour }: Known, name: string): string {
  // Releases with a hierarchy ask a cache, which names the kind in the singular.
  return `${behaviour.hierarchy ? 'queue' : 'queues'}.scheduling.volcano.sh "${name}" not found`;
}

function notOpen(what: string, { metadata, status }: Queue): string | undefined {
  if (status?.state === 'Open') return undefined;
  return `can only submit ${what} to queue with state \`Open\`, queue \`${metadata.name}\` status is \`${status?.state ?? ''}\``;
}

export function refuseQueueWrite(known: Known, queue: Queue, old: Queue | undefined): string | undefined {
  const { name } = queue.metadata;
  const state = queue.status?.state;
  if (state && state !== 'Open' && state !== 'Closed') {
    return `requestBody.spec.state: Invalid value: "${state}": queue state must be in [Open Closed]`;
  }
  const parent = queue.spec?.parent;
  if (!known.behaviour.hierarchy || !parent || parent === 'root' || parent === old?.spec?.parent)
    return undefined;
  if (parent === name) return `queue ${name} cannot use itself as parent`;
  if (!find(known, parent)) return `failed to get parent queue of queue ${name}: ${notFound(known, parent)}`;
  return undefined;
}

export function refuseQueueDelete(known: Known, { metadata: { name }, status }: Queue): string | undefined {
  const { hierarchy, deletesOnlyClosed } = known.behaviour;
  if (name === 'default' || (hierarchy && name === 'root')) return `\`${name}\` queue can not be deleted`;
  if (deletesOnlyClosed && status?.state !== 'Closed') {
    return `only queue with state \`Closed\` can be deleted, queue \`${name}\` state is \`${status?.state ?? ''}\``;
  }
  const children = hierarchy ? childrenOf(known, name) : [];
  if (children.length === 0) return undefined;
  return `queue ${name} can not be deleted because it has ${children.length} child queues: ${children.join(', ')}`;
}

export function refuseJob(known: Known, job: VolcanoJob): string | undefined {
  const name = job.spec?.queue ?? 'default';
  const queue = find(known, name);
  if (!job.spec?.tasks?.length) return 'No task specified in job spec';
  if (!queue) return `unable to find job queue: ${notFound(known, name)};`;
  const reasons = [notOpen('job', queue)];
  if (known.behaviour.hierarchy) {
    const children = childrenOf(known, name).length;
    if (name === 'root') reasons.push('can not submit job to root queue');
    else if (children > 0) {
      reasons.push(`can only submit job to leaf queue, queue \`${name}\` has ${children} child queues`);
    }
  }
  return reasons.flatMap((reason) => (reason ? [`${reason};`] : [])).join(' ') || undefined;
}

export function refuseJobEdit(job: VolcanoJob, old: VolcanoJob): string | undefined {
  return job.spec?.queue === old.spec?.queue ? undefined : 'job updates may not change the queue';
}

export function refusePodGroup(known: Known, group: PodGroup): string | undefined {
  const name = group.spec?.queue;
  if (!name) return undefined;
  const queue = find(known, name);
  if (!queue) return `unable to find queue: ${notFound(known, name)}`;
  return notOpen('PodGroup', queue)?.concat('.');
}

export function refusePod(known: Known, pod: Pod, group: PodGroup | undefined): string | undefined {
  const { annotations = {} } = pod.metadata;
  const name = annotations[GROUP_ANNOTATION] ? group?.spec?.queue : annotations[QUEUE_ANNOTATION];
  if (pod.spec?.schedulerName !== SCHEDULER_NAME || !name) return undefined;
  const queue = find(known, name);
  const reason = queue ? notOpen('job', queue) : `unable to find job queue: ${notFound(known, name)}`;
  return reason && `failed :  ${reason};;`;
}
