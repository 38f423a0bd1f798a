import { POD_SCRIPT } from './nodes';
import type { PodTemplate, Quantities } from './types';

export interface PodOutline {
  /** Of each pod. One core by default. */
  requests?: Quantities;
  nodeSelector?: Record<string, string>;
  podLabels?: Record<string, string>;
  image?: string;
  /** See POD_SCRIPT. By default the pods run until the nodes are told to finish them. */
  script?: Partial<Record<keyof typeof POD_SCRIPT, string | number>>;
}

/** A template for pods of one container. */
export function podTemplate(outline: PodOutline, container = 'main'): Required<PodTemplate> {
  const { requests = { cpu: 1 }, image = 'registry.k8s.io/pause:3.10', nodeSelector, script = {} } = outline;
  const annotations = Object.fromEntries(
    Object.entries(script).map(([key, value]) => [POD_SCRIPT[key as keyof typeof POD_SCRIPT], String(value)]),
  );
  return {
    metadata: { annotations, labels: outline.podLabels },
    spec: {
      restartPolicy: 'Never',
      nodeSelector,
      // Kubernetes wants a limit for each device.
      containers: [{ name: container, image, resources: { requests, limits: requests } }],
    },
  };
}
