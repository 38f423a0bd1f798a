// Why pods have no PodGroup. The controller only logs a refusal, so the cause is worked out from the objects:
// https://github.com/volcano-sh/volcano/blob/v1.16.0-alpha.1/pkg/controllers/podgroup/pg_controller.go

import { shape, text } from '@/lib/kube/lenient';
import { controllerOf } from '@/lib/kube/metadata';
import { type KubeObject, NAMESPACES } from '@/lib/kube/types';
import type { Unqueued } from '@/lib/model/workloads/job-search';
import type { SearchContext, SearchRules, UnqueuedJob } from '../search';
import {
  isSuspended,
  objectsOf,
  podsRefused,
  readTemplate,
  type Template,
  templatesIn,
} from '../shared/unqueued';
import { queueNamed } from './read/part';
import { DEFAULT_QUEUE } from './resources';
import type { VolcanoQueue } from './types';

export const GROUP_ANNOTATION = 'scheduling.k8s.io/group-name';
export const QUEUE_ANNOTATION = 'scheduling.volcano.sh/queue-name';

const policy = shape({ queue: text });
const operatorSchema = shape({
  spec: shape({ runPolicy: shape({ schedulingPolicy: policy }), batchSchedulerOptions: policy }),
});

/** Kubeflow, Spark and KubeRay create the PodGroup themselves, in the queue that the job names. */
export function operatorQueue(object: KubeObject): string | undefined {
  const { runPolicy, batchSchedulerOptions } = operatorSchema.parse(object).spec;
  return (
    runPolicy.schedulingPolicy.queue ??
    batchSchedulerOptions.queue ??
    object.metadata.labels?.['volcano.sh/queue-name']
  );
}

/** The scheduler can be given another name, which an annotation then gives away. */
export function isForVolcano({ metadata: { annotations }, spec: { schedulerName = '' } }: Template): boolean {
  return (
    schedulerName.includes('volcano') || QUEUE_ANNOTATION in annotations || GROUP_ANNOTATION in annotations
  );
}

export function usesDefaultScheduler({ spec: { schedulerName } }: Template): boolean {
  return !schedulerName || schedulerName === 'default-scheduler';
}

function queueFault(name: string, namespace: string, context: SearchContext): Unqueued | undefined {
  const id = queueNamed(name, namespace);
  const queue = context.queue(id) as VolcanoQueue | 'missing' | 'unknown';
  if (queue === 'missing') {
    return {
      code: 'queueMissing',
      message: `Its queue ${name} does not exist, so Volcano refuses to create its PodGroup.`,
      nextStep: 'Create that queue, or submit it again to one that exists.',
    };
  }
  if (queue === 'unknown' || queue.phase === 'Open') return undefined;
  return {
    code: 'queueClosed',
    message: `Its queue ${name} is ${queue.phase?.toLowerCase() ?? 'not open yet'}, so Volcano refuses to create its PodGroup.`,
    nextStep:
      'Open that queue, or submit it again to another. After a long wait Volcano takes up to 17 minutes to try again.',
    queue: id,
  };
}

/** An optional webhook moves PodGroups from the default queue to the one that their namespace names. */
async function queueOfNamespace(name: string, { reader }: SearchContext): Promise<string | undefined> {
  const namespace = await reader.get(NAMESPACES, { name });
  return typeof namespace === 'string' ? undefined : namespace.metadata.annotations?.[QUEUE_ANNOTATION];
}

async function explain(job: UnqueuedJob, context: SearchContext): Promise<Unqueued> {
  const objects = objectsOf(job);
  const template = [...job.pods, ...objects].flatMap((object) => templatesIn(object)).find(isForVolcano);
  const { [GROUP_ANNOTATION]: group, [QUEUE_ANNOTATION]: annotated } = template?.metadata.annotations ?? {};
  const ofOperator = objects.map(operatorQueue).find(Boolean);
  const queue = ofOperator ?? (annotated || DEFAULT_QUEUE);
  if (template && !ofOperator && usesDefaultScheduler(template)) {
    return {
      code: 'notManaged',
      message:
        "Its pods have Volcano's annotations, but go to the default scheduler, so they get no PodGroup.",
      nextStep: 'Set schedulerName: volcano in the spec of its pods.',
    };
  }
  if (group) {
    // A closed queue may be why the group could not be created.
    const fault = ofOperator || annotated ? queueFault(queue, job.namespace, context) : undefined;
    const message = `It names the PodGroup ${group}, which does not exist.`;
    if (fault) return { ...fault, message: `${message} ${fault.message}` };
    return {
      code: 'groupMissing',
      message: `${message} Volcano schedules none of its pods until it does.`,
      nextStep: `Create that PodGroup in ${job.namespace}, or submit it again without the annotation ${GROUP_ANNOTATION}.`,
    };
  }
  const redirected = queue === DEFAULT_QUEUE ? await queueOfNamespace(job.namespace, context) : undefined;
  const cause =
    queueFault(redirected ?? queue, job.namespace, context) ?? (await podsRefused(job, context.reader));
  if (cause) return cause;
  if (job.pods.length === 0 && !ofOperator) {
    const suspended = objects.some(isSuspended);
    return {
      code: 'noPods',
      message: `${suspended ? 'It is suspended' : 'Sluice found no pod of it'}, and Volcano creates a PodGroup only for a pod.`,
      nextStep: suspended ? 'Resume it.' : 'See whether its own controller runs, and what its events say.',
    };
  }
  const unseen = context.queue(queueNamed(queue, job.namespace)) === 'unknown';
  return {
    code: 'unexplained',
    message: unseen
      ? `It has no PodGroup. Volcano refuses one while the queue ${queue} is closed or missing, and you cannot see that queue.`
      : `It has no PodGroup, although its queue ${queue} is open.`,
    nextStep: unseen
      ? 'Ask an operator about that queue.'
      : "If it is new, or the queue was opened lately, look again soon. Otherwise read the log of Volcano's controller manager.",
  };
}

export const volcanoSearch: SearchRules = {
  shortNames: { PodGroup: ['pg', 'podgroup-v1beta1'] },
  howToSubmit: 'for Volcano, set schedulerName: volcano on its pods',
  groupOf: ({ metadata }) => metadata.annotations?.[GROUP_ANNOTATION] || undefined,
  workNameOf: ({ metadata }) =>
    metadata.annotations?.[GROUP_ANNOTATION]
      ? undefined
      : `podgroup-${(controllerOf(metadata) ?? metadata).uid}`,
  holdsBack(pod) {
    const template = readTemplate(pod);
    return isForVolcano(template) && !usesDefaultScheduler(template) && !template.spec.nodeName;
  },
  claims: (object) => operatorQueue(object) !== undefined || templatesIn(object).some(isForVolcano),
  explain,
};
