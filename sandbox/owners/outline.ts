import { type PodOutline, podTemplate } from '../kubernetes/pod-template';
import type { PodTemplate } from '../kubernetes/types';
import { ELASTIC_ANNOTATION } from '../kueue/labels';
import { PRIORITY_LABEL, QUEUE_LABEL } from '../kueue/types';
import { QUEUE_ANNOTATION, SCHEDULER_NAME } from '../volcano/kinds';
import { type KindName, KINDS } from './kinds';

type Labels = Record<string, string>;

export interface OwnerOutline extends PodOutline {
  namespace: string;
  name: string;
  /** Kueue by default. */
  scheduler?: 'kueue' | 'volcano';
  /** Kueue's LocalQueue, or Volcano's Queue. */
  queue?: string;
  /** One by default. Of a kind with roles, its workers, beside which it has one leader. */
  replicas?: number;
  /** For Kueue a WorkloadPriorityClass, for Volcano a PriorityClass. */
  priorityClass?: string;
  /** Lets Kueue resize it while it runs. For a Job and the Ray kinds. */
  elastic?: boolean;
  labels?: Labels;
  annotations?: Labels;
}

export interface OwnerManifest {
  apiVersion: string;
  kind: KindName;
  metadata: { name: string; namespace: string; labels: Labels; annotations: Labels };
  spec: object;
}

/** The object that its user submits, marked for its scheduler. */
export function manifest(kind: KindName, outline: OwnerOutline, spec: object): OwnerManifest {
  const { namespace, name, queue, priorityClass, elastic } = outline;
  const [labels, annotations] = [{ ...outline.labels }, { ...outline.annotations }];
  if (outline.scheduler === 'volcano') {
    if (queue) annotations[QUEUE_ANNOTATION] = queue;
  } else {
    if (queue) labels[QUEUE_LABEL] = queue;
    if (priorityClass) labels[PRIORITY_LABEL] = priorityClass;
    if (elastic) annotations[ELASTIC_ANNOTATION] = 'true';
  }
  const { apiVersion } = KINDS[kind];
  return { apiVersion, kind, metadata: { name, namespace, labels, annotations }, spec };
}

/** Kueue reads the queue from the owner. Volcano reads it from the pods. */
export function templateOf(outline: OwnerOutline, container?: string): Required<PodTemplate> {
  const { metadata, spec } = podTemplate(outline, container);
  const { scheduler, queue, priorityClass } = outline;
  if (scheduler !== 'volcano') return { metadata, spec };
  return {
    metadata: {
      ...metadata,
      annotations: { ...metadata.annotations, ...(queue && { [QUEUE_ANNOTATION]: queue }) },
    },
    spec: { ...spec, schedulerName: SCHEDULER_NAME, priorityClassName: priorityClass },
  };
}

/** For pods that never end by themselves. They have the label `app`, with the owner's name. */
export function servingTemplateOf(outline: OwnerOutline, container?: string): Required<PodTemplate> {
  const podLabels = { ...outline.podLabels, app: outline.name };
  const { metadata, spec } = templateOf({ ...outline, podLabels }, container);
  return { metadata, spec: { ...spec, restartPolicy: 'Always' } };
}
