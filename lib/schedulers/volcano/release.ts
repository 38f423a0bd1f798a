// No object reports Volcano's version, and what a close does depends on it. The published schemas, which any
// user may read, narrow it down.

import { z } from 'zod';
import type { KubeClient } from '@/lib/kube/client';
import { shape } from '@/lib/kube/lenient';
import { apiVersionOf } from '@/lib/kube/types';
import { QUEUES } from './resources';

/** The minor versions of 1.x that it may be. */
export interface Release {
  min: number;
  max: number;
}

export const ANY_RELEASE: Release = { min: 3, max: Infinity };

export type Certainty = 'yes' | 'maybe' | 'no';

export function within({ min, max }: Release, first: number, last: number = Infinity): Certainty {
  if (min >= first && max <= last) return 'yes';
  return max < first || min > last ? 'no' : 'maybe';
}

/** A close lets waiting jobs in but refuses their pods, until the controller gives up and terminates them. */
export const terminatesBacklog = (release: Release): Certainty => within(release, 7, 11);
export const freezesBacklog = (release: Release): Certainty => within(release, 12);
export const terminatesRestarts = (release: Release): Certainty => within(release, 7);
export const marksGroupsCompleted = (release: Release): Certainty => within(release, 8);
/** A PodGroup's condition quotes why the nodes refused one of its pods, if any was tried. */
export const quotesNodeErrors = (release: Release): Certainty => within(release, 10);
export const hasHierarchy = (release: Release): Certainty => within(release, 11);
export const cannotReopenClosing = (release: Release): Certainty => within(release, 0, 10);
/** Up to 1.5.0, which the schema does not tell from 1.5.1. Those webhooks allow no dry run either. */
export const deletesOnlyClosed = (release: Release): Certainty =>
  within(release, 0, 4) === 'yes' ? 'yes' : within(release, 0, 5) === 'no' ? 'no' : 'maybe';

export function describeRelease({ min, max }: Release): string | undefined {
  if (max === Infinity) return min > ANY_RELEASE.min ? `1.${min} or later` : undefined;
  return min === max ? `1.${min}` : `1.${min} to 1.${max}`;
}

const fields = shape({
  properties: z.record(z.string(), z.looseObject({ default: z.unknown().optional() })).catch({}),
});
const kindSchema = shape({ properties: shape({ spec: fields, status: fields }) });
const documentSchema = shape({
  components: shape({
    schemas: shape({
      'sh.volcano.scheduling.v1beta1.Queue': kindSchema,
      'sh.volcano.scheduling.v1beta1.PodGroup': kindSchema,
    }),
  }),
});

/** From the group's OpenAPI document. Undefined while that lacks either kind. */
export function releaseFromSchemas(document: unknown): Release | undefined {
  const { schemas } = documentSchema.parse(document).components;
  const { spec, status } = schemas['sh.volcano.scheduling.v1beta1.Queue'].properties;
  const groupQueue = schemas['sh.volcano.scheduling.v1beta1.PodGroup'].properties.spec.properties.queue;
  if (!spec.properties.weight || !groupQueue) return undefined;
  if (spec.properties.dequeueStrategy) return { min: 14, max: Infinity };
  if (spec.properties.priority) return groupQueue.default ? { min: 12, max: 13 } : { min: 10, max: 11 };
  if (spec.properties.deserved) return { min: 9, max: 9 };
  if (status.properties.allocated) return { min: 7, max: 8 };
  if (spec.properties.type) return { min: 6, max: 6 };
  return spec.properties.guarantee ? { min: 4, max: 5 } : { min: 3, max: 3 };
}

/** The scheduler makes a `root` queue from 1.11, which settles what the schemas leave open. */
export function narrowByRoot(release: Release, hasRoot: boolean): Release {
  return hasRoot && hasHierarchy(release) === 'maybe' ? { ...release, min: 11 } : release;
}

export async function fetchRelease(client: KubeClient, signal: AbortSignal): Promise<Release | undefined> {
  return releaseFromSchemas(await client.json({ path: `/openapi/v3/apis/${apiVersionOf(QUEUES)}`, signal }));
}
