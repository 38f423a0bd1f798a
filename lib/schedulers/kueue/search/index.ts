// Why a job has no Workload. Kueue only logs most causes, so they are worked out from the objects, after
// https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/jobframework/reconciler.go

import { number, shape, stringMap, text } from '@/lib/kube/lenient';
import type { KubeObject } from '@/lib/kube/types';
import { compareNames, listed, plural } from '@/lib/model/common/words';
import type { Unqueued } from '@/lib/model/workloads/job-search';
import type { ChainLink, SearchContext, SearchRules, UnqueuedJob } from '@/lib/schedulers/search';
import {
  isSuspended,
  objectsOf,
  podsRefused,
  readTemplate,
  templatesIn,
  warningOn,
} from '@/lib/schedulers/shared/unqueued';
import { GROUP, PRIORITY_CLASSES, QUEUE_NAME_LABEL } from '../resources';
import { integrationOff, namespaceUnmanaged, readConfig } from './config';
import { GROUP_NAME, groupFault, groupOf } from './pod-group';

export const PRIORITY_LABEL = `${GROUP}/priority-class`;
const PREBUILT = `${GROUP}/prebuilt-workload-name`;
export const POD_PRIORITY_CLASSES = { group: 'scheduling.k8s.io', version: 'v1', plural: 'priorityclasses' };
const REFUSALS = [
  'ErrWorkloadCompose',
  'JobNestingTooDeep',
  'WorkloadNameConflict',
  'WorkloadPriorityClassNotFound',
];
/** Kueue holds these kinds back with a scheduling gate on their pods. It suspends other kinds. */
export const GATED_KINDS = ['Pod', 'ReplicaSet', 'Deployment', 'StatefulSet', 'LeaderWorkerSet'];

const jobSchema = shape({
  spec: shape({
    clusterSelector: stringMap,
    runPolicy: shape({ schedulingPolicy: shape({ priorityClass: text }) }),
  }),
  status: shape({ active: number }),
});

function prebuiltOf({ metadata }: KubeObject): string | undefined {
  return metadata.annotations?.[PREBUILT] || metadata.labels?.[PREBUILT];
}

function isGated(pod: KubeObject): boolean {
  return readTemplate(pod).spec.schedulingGates.some(({ name }) => name === `${GROUP}/admission`);
}

/** On the object, or else on its pod templates. */
function labelOf(object: KubeObject, key: string): string | undefined {
  return [object, ...templatesIn(object)].map(({ metadata }) => metadata.labels?.[key]).find(Boolean);
}

/** What Kueue would create the Workload for. */
interface Subject {
  job: UnqueuedJob;
  link: ChainLink;
  object: KubeObject;
  gated: boolean;
}

function subjectOf(job: UnqueuedJob): Subject | undefined {
  const pod = job.pods.find(isGated);
  if (pod)
    return {
      job,
      link: { apiVersion: 'v1', kind: 'Pod', name: pod.metadata.name },
      object: pod,
      gated: true,
    };
  const read = job.chain.filter(({ object }) => object);
  const link = read.findLast(({ object }) => object?.metadata.labels?.[QUEUE_NAME_LABEL]) ?? read.at(-1);
  return link?.object && { job, link, object: link.object, gated: false };
}

function withoutQueue({ link, object }: Subject): Unqueued {
  const misplaced = object.metadata.annotations?.[QUEUE_NAME_LABEL] && 'an annotation';
  const place = misplaced || (labelOf(object, QUEUE_NAME_LABEL) && 'a label of its pods');
  return {
    code: place ? 'notManaged' : 'noQueue',
    message: place
      ? `Its queue is named only in ${place}, so Kueue does not queue the ${link.kind}.`
      : 'It names no queue, so Kueue leaves it alone.',
    nextStep: `Submit it again with the label ${QUEUE_NAME_LABEL} on the ${link.kind} itself.`,
  };
}

async function ignored(subject: Subject, { reader }: SearchContext): Promise<Unqueued | undefined> {
  const { job, link, object, gated } = subject;
  if (link.kind === 'RayJob' && Object.keys(jobSchema.parse(object).spec.clusterSelector).length > 0) {
    return {
      code: 'notManaged',
      message: 'It runs on a RayCluster that exists already, and Kueue does not queue such a RayJob.',
      nextStep: 'Queue that RayCluster, or give the RayJob a rayClusterSpec in place of its clusterSelector.',
    };
  }
  if (gated) return undefined;
  const config = await readConfig(reader);
  const onPods = GATED_KINDS.includes(link.kind) && labelOf(object, QUEUE_NAME_LABEL);
  const labelled = object.metadata.labels?.[QUEUE_NAME_LABEL];
  if (!labelled && !onPods && !config?.manageJobsWithoutQueueName) return withoutQueue(subject);
  if (!config) return undefined;
  const managedAs = onPods && !labelled ? { ...link, apiVersion: 'v1', kind: 'Pod' } : link;
  return (await namespaceUnmanaged(config, job.namespace, reader)) ?? integrationOff(config, managedAs);
}

/** The class that Kueue looks up, and whether it exists. Undefined for a job that names none. */
async function priorityClassOf(
  { job, link, object }: Subject,
  { reader, schedulerState, priorityClasses }: SearchContext,
): Promise<{ kind: string; name: string; exists: boolean | undefined; choices: string[] } | undefined> {
  const labelled = GATED_KINDS.includes(link.kind)
    ? [object, ...objectsOf(job)].map((one) => labelOf(one, PRIORITY_LABEL)).find(Boolean)
    : object.metadata.labels?.[PRIORITY_LABEL];
  const name =
    labelled ||
    jobSchema.parse(object).spec.runPolicy.schedulingPolicy.priorityClass ||
    templatesIn(object).find(({ spec }) => spec.priorityClassName)?.spec.priorityClassName;
  if (!name) return undefined;
  const kind = labelled ? 'WorkloadPriorityClass' : 'PriorityClass';
  const choices = labelled ? priorityClasses.map((one) => one.name) : [];
  if (labelled && schedulerState.feed(PRIORITY_CLASSES).status === 'live')
    return { kind, name, exists: choices.includes(name), choices };
  const resource = labelled ? await reader.served(PRIORITY_CLASSES) : POD_PRIORITY_CLASSES;
  const found = resource ? await reader.get(resource, { name }) : 'missing';
  return { kind, name, exists: found === 'unreadable' ? undefined : found !== 'missing', choices };
}

function workloadFault({ object }: Subject, context: SearchContext): Unqueued | undefined {
  const prebuilt = prebuiltOf(object);
  const name = prebuilt || groupOf(object);
  if (name && context.hasWorkNamed(name)) {
    return {
      code: 'nameTaken',
      message: `Its Workload would be ${name}, but that one belongs to another job.`,
      nextStep: `Submit it again with another ${prebuilt ? PREBUILT : GROUP_NAME}.`,
    };
  }
  if (!prebuilt) return undefined;
  return {
    code: 'workloadMissing',
    message: `It waits for the prebuilt Workload ${prebuilt}, which does not exist.`,
    nextStep: `Create that Workload. If a controller should have, as for a StatefulSet or with MultiKueue, read Kueue's log.`,
  };
}

function ownerFault({ job }: Subject): Unqueued | undefined {
  const owner = job.chain.find(({ missing }) => missing);
  return (
    owner && {
      code: 'ownerMissing',
      message: `Its owner, the ${owner.kind} ${owner.name}, does not exist. Kueue waits for it.`,
      nextStep: 'Delete what that owner left behind, or remove the owner reference.',
    }
  );
}

async function refusal({ object }: Subject, { reader }: SearchContext): Promise<Unqueued | undefined> {
  const schedulerMessage = await warningOn(reader, [object], REFUSALS);
  if (!schedulerMessage) return undefined;
  return {
    code: 'schedulerRefused',
    message: 'Kueue could not create its Workload.',
    nextStep: "Mend what Kueue's event names, and submit it again.",
    schedulerMessage,
  };
}

/** What the state of the job suggests, where no cause is certain. */
function fromState({ job, link, object, gated }: Subject): Unqueued | undefined {
  const { active } = jobSchema.parse(object).status;
  if (isSuspended(object) && active) {
    return {
      code: 'podsStopping',
      message: `It is suspended, and Kueue creates its Workload once its ${plural(active, 'active pod')} ${active === 1 ? 'has' : 'have'} stopped.`,
      nextStep: 'Wait. If that lasts, look at those pods.',
    };
  }
  if (gated || isSuspended(object)) return undefined;
  if (job.pods.length === 0 && ['Deployment', 'ReplicaSet'].includes(link.kind)) {
    return {
      code: 'noPods',
      message: 'Sluice found no pod of it, and Kueue creates one Workload for each pod.',
      nextStep: 'See what its events and those of its ReplicaSet say.',
    };
  }
  return {
    code: 'notManaged',
    message: `It names a queue, but Kueue has not held it back. Most likely the integration for the kind ${link.kind} is off, or Kueue does not manage the namespace ${job.namespace}.`,
    nextStep:
      'See that Kueue runs, and check integrations.frameworks and managedJobsNamespaceSelector in its configuration.',
  };
}

const UNEXPLAINED: Unqueued = {
  code: 'unexplained',
  message: 'Kueue has created no Workload for it, and Sluice finds no cause.',
  nextStep:
    'If it is new, look again soon. Otherwise see that Kueue runs and manages this kind and namespace, and search its log for the name.',
};

async function explain(job: UnqueuedJob, context: SearchContext): Promise<Unqueued> {
  const subject = subjectOf(job);
  if (!subject) return UNEXPLAINED;
  const skipped = await ignored(subject, context);
  if (skipped) return skipped;
  const priority = await priorityClassOf(subject, context);
  if (priority?.exists === false) {
    const others =
      priority.choices.length > 0 ? `: ${listed(priority.choices.toSorted(compareNames), 5)}` : '';
    return {
      code: 'priorityClassMissing',
      message: `It names the ${priority.kind} ${priority.name}, which does not exist, so Kueue creates no Workload for it.`,
      nextStep: `Create that class, or submit it again with one that exists${others}.`,
    };
  }
  const cause =
    workloadFault(subject, context) ??
    (await groupFault(subject.object, context)) ??
    (await refusal(subject, context)) ??
    ownerFault(subject) ??
    (await podsRefused(job, context.reader)) ??
    fromState(subject);
  if (cause || !priority || priority.exists) return cause ?? UNEXPLAINED;
  return {
    code: 'unexplained',
    message: `Kueue has created no Workload for it. The ${priority.kind} ${priority.name} may be missing, but Sluice could not read it with your permissions.`,
    nextStep: 'Check the spelling of that class with an operator.',
  };
}

export const kueueSearch: SearchRules = {
  shortNames: { Workload: ['kwl', 'wl', 'kueueworkload', 'kueueworkloads'] },
  howToSubmit: `for Kueue, give it the label ${QUEUE_NAME_LABEL}`,
  groupOf,
  groupSelector: (name) => `${GROUP_NAME}=${name}`,
  workNameOf: (object) => prebuiltOf(object) || groupOf(object),
  holdsBack: isGated,
  claims: (object) =>
    isGated(object) ||
    Boolean(object.metadata.annotations?.[QUEUE_NAME_LABEL]) ||
    [QUEUE_NAME_LABEL, PRIORITY_LABEL, GROUP_NAME].some((key) => labelOf(object, key)),
  explain,
};
