import { unless } from '@/lib/kube/errors';
import type { KubeObject, Resource } from '@/lib/kube/types';
import type { WorkDriver } from '../work';
import { readGroup } from './read-group';
import { readJob } from './read-job';
import { joinWork } from './read-work';
import { deletesOnlyClosed } from './release';
import { JOBS, POD_GROUPS } from './resources';
import { storyOf } from './story';
import type { VolcanoQueue, VolcanoWork, VolcanoWorld } from './types';
import { deadEndOf, VolcanoExplainer } from './why';
import {
  hasActedOnWork,
  workEffect,
  workRefusal,
  workRights,
  workWarnings,
  workWrites,
} from './work-actions';
import type { PriorityClasses } from './work-feeds';

export function workDriver(
  world: VolcanoWorld,
  classes: PriorityClasses,
): WorkDriver<VolcanoQueue, VolcanoWork> {
  return {
    explainer: (sees) => new VolcanoExplainer(world, sees),
    deadEnd: (work) => deadEndOf(world, work),

    async read(client, known) {
      const get = async (resource: Resource, name: string | undefined): Promise<KubeObject | undefined> =>
        name ? unless(client.get(resource, { namespace: known.namespace, name }), 'notFound') : undefined;
      const [job, group] = await Promise.all([
        get(JOBS, known.vcjob && known.name),
        get(POD_GROUPS, known.group),
      ]);
      const work = joinWork(
        job && readJob(job),
        group && readGroup(group),
        () => known.priority,
        known.lineage,
      );
      if (work?.uid !== known.uid) return undefined;
      const objects = [job, group].filter((object) => object !== undefined);
      return { work, objects, story: (events) => storyOf(work, { job, group }, events) };
    },
    podSelector: ({ vcjob, name }) => vcjob && `volcano.sh/job-name=${name}`,

    priorityClasses: () =>
      [...classes]
        .filter(([name]) => !name.startsWith('system-'))
        .map(([name, { value = 0 }]) => ({ name, value })),
    refusal: (work, intent) => workRefusal(world, classes, work, intent),
    rights: workRights,
    effect: workEffect,
    writes: workWrites,
    // Of these writes, only a job's patch meets a webhook.
    allowsDryRun: ({ verb }) => verb !== 'patch' || deletesOnlyClosed(world.release()) === 'no',
    hasActed: hasActedOnWork,
    warnings: workWarnings,
  };
}
