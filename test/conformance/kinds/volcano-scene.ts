import { unless } from '@/lib/kube/errors';
import { type KubeObject, PODS, type Resource } from '@/lib/kube/types';
import { parseQuantity } from '@/lib/model/common/quantity';
import type { Pod } from '@/sandbox/kubernetes/types';
import { GROUP_ANNOTATION, JOBS, POD_GROUPS, QUEUES, type VolcanoJob } from '@/sandbox/volcano/kinds';
import type { CaseContext } from '../harness';
import { Scene } from '../volcano/scene';
import type { KindScene, Observed } from './case';
import { PREFIX } from './replay';
import { NAME, NEW_PRIORITY, type Place } from './table';
import type { Submission } from './volcano-submissions';

const PRIORITY_CLASSES = { group: 'scheduling.k8s.io', version: 'v1', plural: 'priorityclasses' };
export const TEAM = `${PREFIX}-team`;
export const OTHER = `${PREFIX}-other`;

/** A job, and what it comes to while it runs. */
export interface Subject {
  submission: Submission;
  /** Its pods that run, at one core each. Its queue has room for no more. */
  pods: number;
  workloads?: number;
  /** The cores that Volcano keeps for a PodGroup that is Inqueue. */
  reserved?: number;
}

export function placeIn(namespace: string): Place {
  const [queue, otherQueue] = [`volcano:${namespace}-team`, `volcano:${namespace}-other`];
  return { namespace, queue, otherQueue, priorityClass: `${namespace}-high` };
}

export async function volcanoScene(
  t: CaseContext,
  { submission, pods, workloads = 1, reserved = 0 }: Subject,
): Promise<KindScene> {
  const scene = new Scene(t);
  const { namespace } = t;
  const priorityClass = t.name(`${PREFIX}-high`);
  await t.create(PRIORITY_CLASSES, { metadata: { name: priorityClass }, value: NEW_PRIORITY.ofClass });
  for (const queue of [TEAM, OTHER]) await scene.addQueue(queue, { capability: { cpu: String(pods) } });
  const queues = [TEAM, OTHER].map((queue) => scene.nameOf(queue));
  const made: [Resource, KubeObject][] = [];
  const isLive = ({ metadata }: KubeObject) => !metadata.deletionTimestamp;
  const named = async <T extends KubeObject>(resource: Resource) =>
    (await t.kube.list<T>(resource, { namespace })).filter(({ metadata }) => metadata.name.startsWith(NAME));
  const ownGroups = async () =>
    (await scene.groups()).filter(({ spec }) => queues.includes(spec?.queue ?? ''));

  async function observe(): Promise<Observed> {
    const [all, podsNow, subjects, jobs] = await Promise.all([
      ownGroups(),
      named<Pod>(PODS),
      named(submission.resource),
      named<VolcanoJob>(JOBS),
    ]);
    const groups = all.filter(isLive);
    const running = podsNow.filter((pod) => isLive(pod) && pod.status?.phase === 'Running');
    // What the scheduler's next cycle finds allocated, and what it keeps for gangs that it has let in.
    const names = groups.map(({ metadata }) => metadata.name);
    const placed = running.filter(({ metadata }) =>
      names.includes(metadata.annotations?.[GROUP_ANNOTATION] ?? ''),
    );
    const reserved = groups.map(
      ({ spec, status }) => (status?.phase === 'Inqueue' && parseQuantity(spec?.minResources?.cpu)) || 0,
    );
    // An aborted job has no PodGroup, and is a workload all the same.
    const specs = (jobs.length > 0 && groups.length === 0 ? jobs : groups).map(({ spec }) => spec);
    return {
      exists: subjects.some(isLive),
      workloads: specs.length,
      held: placed.length + reserved.reduce((sum, cores) => sum + cores, 0),
      running: running.map(({ metadata }) => metadata.uid).sort(),
      priorities: [
        ...new Set(
          specs.map((spec) => (spec?.priorityClassName === priorityClass ? NEW_PRIORITY.ofClass : 0)),
        ),
      ],
      queues: [...new Set(specs.map((spec) => `volcano:${spec?.queue}`))].sort(),
    };
  }

  return {
    namespace,
    queue: scene.idOf(TEAM),
    otherQueue: scene.idOf(OTHER),
    priorityClass,
    resources: [
      ...new Set([PRIORITY_CLASSES, QUEUES, POD_GROUPS, submission.resource, ...(submission.parts ?? [])]),
    ],
    observe,
    async submit() {
      await submission.submit({
        t,
        queue: scene.nameOf(TEAM),
        async create(resource, object) {
          const created = await scene.createOnceAccepted(resource, object);
          made.push([resource, created]);
          return created;
        },
      });
      const figures = async () => {
        const [seen, groups, { status }] = await Promise.all([observe(), ownGroups(), scene.queue(TEAM)]);
        const counted = groups.reduce((sum, group) => sum + (group.status?.running ?? 0), 0);
        return [seen.workloads, seen.held, counted, parseQuantity(status?.allocated?.cpu)];
      };
      await t.expect.poll(figures).toEqual([workloads, pods + reserved, pods, pods]);
    },
    async remove() {
      for (const [resource, { metadata }] of made.splice(0))
        await unless(t.kube.delete(resource, metadata), 'notFound');
      await t.until('the job to go', async () => {
        const left = await Promise.all([ownGroups(), named(PODS), named(submission.resource)]);
        return left.flat().length === 0;
      });
    },
  };
}
