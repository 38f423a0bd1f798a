// The PodGroup that Volcano, or the job's own operator, would create for a job.

import type { Notice } from '@/lib/model/common/schemas';
import { formatNumber, plural } from '@/lib/model/common/words';
import { type FitContext, type FitDriver, type NewJob, objectOf } from '../fit';
import { classMissing, classUnread, newMetadata, podPriorityClassOf } from '../shared/fit';
import type { Field } from '../shared/owners/field';
import { countPods, requestsOf } from '../shared/owners/pod-sets';
import { readTemplate, type Template } from '../shared/unqueued';
import { readGroup } from './read/group';
import { first, totalOf } from './read/holding';
import { readJob } from './read/job';
import { queueNamed } from './read/part';
import { joinWork } from './read/work';
import type { PriorityClasses } from './read/work-feeds';
import { JOBS, POD_GROUPS, PRIORITY_CLASSES } from './resources';
import {
  GROUP_ANNOTATION,
  isForVolcano,
  operatorQueue,
  QUEUE_ANNOTATION,
  usesDefaultScheduler,
} from './search';
import type { VolcanoState } from './state';
import type { VolcanoQueue, VolcanoWork } from './types';

const MIN_MEMBER_ANNOTATION = 'scheduling.volcano.sh/group-min-member';

const UNSEEN: Notice = {
  code: 'requestsMayDiffer',
  message:
    "Sluice counts the requests as they are written, without a LimitRange's defaults. It cannot foresee on which nodes Volcano finds room, or whom its plugins would preempt.",
};

function templatesOf({ sets }: NewJob): Template[] {
  return sets.map(({ template }) => readTemplate(template));
}

/** The scheduler reads a pod's annotations, and takes from the owner those that the pod lacks. */
function annotationOf(job: NewJob, key: string): string | undefined {
  const onPods = templatesOf(job).map(({ metadata }) => metadata.annotations[key]);
  return onPods.find(Boolean) ?? job.manifest?.at('metadata', 'annotations', key).text();
}

function isOwnJob({ manifest }: NewJob): boolean {
  return manifest?.at('apiVersion').text()?.startsWith(`${JOBS.group}/`) ?? false;
}

function isByOperator(job: NewJob): boolean {
  const object = objectOf(job);
  return Boolean(
    object &&
    (operatorQueue(object) ?? job.manifest?.at('spec', 'batchScheduler').text()?.includes('volcano')),
  );
}

/** The spec of the PodGroup that its pods name, if they name one. */
async function namedGroup(job: NewJob, { find }: FitContext): Promise<Field | Notice | undefined> {
  const name = annotationOf(job, GROUP_ANNOTATION);
  if (!name) return undefined;
  const { group, version, plural } = POD_GROUPS;
  const found = await find({ group, versions: [version], plural, kind: 'PodGroup', name, namespaced: true });
  if (typeof found !== 'string') return found.at('spec');
  const cause = found === 'missing' ? 'does not exist' : 'you cannot read';
  return {
    code: 'groupMissing',
    message: `It names the PodGroup ${name}, which ${cause}. Add it to the manifest.`,
  };
}

function gangOf(job: NewJob, group: Field | undefined): number {
  const pods = countPods(job.sets);
  const asked = job.manifest ? job.gang : pods;
  const annotated = job.manifest?.holding(annotationOf(job, MIN_MEMBER_ANNOTATION)).countInText();
  return group?.at('minMember').count() ?? (asked === 'all' ? pods : asked) ?? annotated ?? 1;
}

function priorityClassOf(job: NewJob, group: Field | undefined): string | undefined {
  if (group) return group.at('priorityClassName').text();
  if (isOwnJob(job)) return job.priorityClass;
  return (
    job.manifest?.at('spec', 'batchSchedulerOptions', 'priorityClassName').text() ??
    job.manifest?.at('metadata', 'labels', 'ray.io/priority-class-name').text() ??
    podPriorityClassOf(job)
  );
}

function unmanaged(job: NewJob): Notice[] {
  if (!job.manifest || isOwnJob(job) || isByOperator(job) || !templatesOf(job).every(usesDefaultScheduler))
    return [];
  const message =
    'Its pods go to the default scheduler, and so to no queue. Set schedulerName: volcano in their spec.';
  return [{ code: 'notManaged', message }];
}

export function fitDriver(
  schedulerState: VolcanoState,
  classes: PriorityClasses,
): FitDriver<VolcanoQueue, VolcanoWork> {
  return {
    takes: () => true,
    async queueOf(job, context) {
      const object = objectOf(job);
      if (!object) return undefined;
      if (isOwnJob(job)) return { id: queueNamed(job.manifest?.at('spec', 'queue').text(), job.namespace) };
      if (!isByOperator(job) && !templatesOf(job).some(isForVolcano)) return undefined;
      const group = await namedGroup(job, context);
      const name =
        group && 'at' in group
          ? group.at('queue').text()
          : (operatorQueue(object) ?? annotationOf(job, QUEUE_ANNOTATION));
      return { id: queueNamed(name, job.namespace) };
    },
    // Only a leaf of the tree takes jobs.
    offers: (queue, namespace) =>
      (queue.namespace ?? namespace) === namespace && schedulerState.records.children(queue.id).length === 0,
    startsUnlessLimited: ({ id }) =>
      schedulerState.hardware() !== undefined && schedulerState.records.lineOf(id).members.length === 0,

    async prospect(job, context) {
      const found = await namedGroup(job, context);
      const group = found && 'at' in found ? found : undefined;
      const refusals = [...unmanaged(job), ...(found && !('at' in found) ? [found] : [])];
      const notes = job.manifest ? [UNSEEN] : [];

      const name = priorityClassOf(job, group);
      const named = name ? classes.get(name) : undefined;
      const isMissing = name && !named && schedulerState.feed(PRIORITY_CLASSES).status === 'live';
      if (isMissing) refusals.push(classMissing('PriorityClass', name, []));
      else if (name && !named) notes.unshift(classUnread('PriorityClass', name));
      const priority =
        (name ? named : [...classes.values()].find(({ globalDefault }) => globalDefault))?.value ?? 0;

      const pods = countPods(job.sets);
      const minMember = Math.min(gangOf(job, group), pods);
      if (minMember < pods) {
        const message = `Volcano starts it once ${formatNumber(minMember)} of its ${plural(pods, 'pod')} can run, and adds the others as room allows.`;
        notes.unshift({ code: 'partialGang', message });
      }
      const sets = job.sets.map((set) => ({ count: set.count, each: requestsOf(set) }));
      const tasks = job.sets.map(({ name, count, template }) => ({ name, replicas: count, template }));
      return {
        refusals,
        notes,
        priority: isMissing ? undefined : priority,
        // Any job is read as Volcano's own, whose tasks can describe any pods.
        workIn(target) {
          const metadata = newMetadata(job, schedulerState.now());
          const queue = target.namespace ? `namespace/${target.name}` : target.name;
          const work = joinWork(
            readJob({ metadata, spec: { queue, minAvailable: minMember, tasks } }),
            readGroup({
              metadata,
              spec: { queue, minMember, minResources: totalOf(first(sets, minMember)) },
            }),
            () => priority,
          );
          if (!work) throw new Error('A job always has a record');
          return work;
        },
      };
    },
  };
}
