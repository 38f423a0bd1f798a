import { batchJob, jobSpec } from './kubernetes';
import { manifest, type OwnerManifest, type OwnerOutline, servingTemplateOf } from './outline';

/** A Job `leader` of one pod, and a Job `workers` of `replicas` pods. */
export function jobSet(outline: OwnerOutline, leader: Partial<OwnerOutline> = {}): OwnerManifest {
  const role = (name: string, own: OwnerOutline): object => ({
    name,
    replicas: 1,
    template: { spec: jobSpec(own) },
  });
  const replicatedJobs = [role('leader', { ...outline, replicas: 1, ...leader }), role('workers', outline)];
  return manifest('JobSet', outline, { replicatedJobs });
}

/** `replicas` groups, each of one leader and one worker. */
export function leaderWorkerSet(outline: OwnerOutline): OwnerManifest {
  const template = servingTemplateOf(outline);
  return manifest('LeaderWorkerSet', outline, {
    replicas: outline.replicas ?? 1,
    leaderWorkerTemplate: { size: 2, leaderTemplate: template, workerTemplate: template },
  });
}

/** Around one batch Job of `replicas` pods. */
export function appWrapper(outline: OwnerOutline): OwnerManifest {
  const template = batchJob({ ...outline, queue: undefined, priorityClass: undefined });
  const podSets = [{ path: 'template.spec.template', replicas: outline.replicas ?? 1 }];
  return manifest('AppWrapper', outline, { components: [{ podSets, template }] });
}
