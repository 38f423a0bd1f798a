import { GROUP_NAME_LABEL, GROUP_SIZE_ANNOTATION } from '../kueue/labels';
import { manifest, type OwnerManifest, type OwnerOutline, servingTemplateOf, templateOf } from './outline';

// Enough that an elastic Job's parallelism, not its completions, says how many pods it has.
const ELASTIC_COMPLETIONS = 100;

export function jobSpec(outline: OwnerOutline): object {
  const { replicas = 1, elastic } = outline;
  const completions = elastic ? ELASTIC_COMPLETIONS : replicas;
  return { parallelism: replicas, completions, backoffLimit: 0, template: templateOf(outline) };
}

export function batchJob(outline: OwnerOutline): OwnerManifest {
  return manifest('Job', outline, jobSpec(outline));
}

/** It starts a Job at the next full minute, and no other until that one has ended or gone. */
export function cronJob(outline: OwnerOutline): OwnerManifest {
  const { metadata, spec } = batchJob(outline);
  const jobTemplate = { metadata: { labels: metadata.labels, annotations: metadata.annotations }, spec };
  const unqueued = { ...outline, queue: undefined, priorityClass: undefined, elastic: false };
  return manifest('CronJob', unqueued, { schedule: '* * * * *', concurrencyPolicy: 'Forbid', jobTemplate });
}

export function pod(outline: OwnerOutline): OwnerManifest {
  const { metadata, spec } = templateOf(outline);
  const labels = { ...metadata.labels, ...outline.labels };
  const annotations = { ...metadata.annotations, ...outline.annotations };
  return manifest('Pod', { ...outline, labels, annotations }, spec);
}

/** Kueue's pod group: the pods NAME-0, NAME-1 and so on. Leave one out for an incomplete group. */
export function podGroup(outline: OwnerOutline): OwnerManifest[] {
  const { name, replicas = 1 } = outline;
  const labels = { ...outline.labels, [GROUP_NAME_LABEL]: name };
  const annotations = { ...outline.annotations, [GROUP_SIZE_ANNOTATION]: String(replicas) };
  return Array.from({ length: replicas }, (_, index) =>
    pod({ ...outline, name: `${name}-${index}`, labels, annotations }),
  );
}

function serviceSpec(outline: OwnerOutline): object {
  const { name, replicas = 1 } = outline;
  return { replicas, selector: { matchLabels: { app: name } }, template: servingTemplateOf(outline) };
}

export function deployment(outline: OwnerOutline): OwnerManifest {
  return manifest('Deployment', outline, serviceSpec(outline));
}

export function statefulSet(outline: OwnerOutline): OwnerManifest {
  return manifest('StatefulSet', outline, { ...serviceSpec(outline), podManagementPolicy: 'Parallel' });
}
