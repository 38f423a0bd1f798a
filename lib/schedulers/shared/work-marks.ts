// What both schedulers' work records take from an object's metadata.

import { z } from 'zod';
import { isObject } from '@/lib/kube/lenient';
import type { ObjectMeta } from '@/lib/kube/types';
import { interner, memoized, shareText } from '@/lib/model/common/intern';
import { oneLine } from '@/lib/model/common/words';
import { type Suspension, suspensionSchema } from '@/lib/model/workloads/workload';

// Controllers set these, and each is different on every job.
const NAMES_ONE_JOB = /(^|\/)(job-uid|controller-uid|job-name|jobset-name|jobset-uid|job-key)$/;
const labelsFrom = memoized((entries: [string, string][]) => Object.fromEntries(entries));

/** The object's own labels win over those of its pod templates. */
export function workLabels(own: ObjectMeta['labels'], ofPods: unknown[]): Record<string, string> {
  const kept: [string, string][] = [];
  for (const labels of [...ofPods, own])
    for (const [key, value] of isObject(labels) ? Object.entries(labels) : [])
      if (typeof value === 'string' && !NAMES_ONE_JOB.test(key)) kept.push([key, value]);
  return labelsFrom(kept);
}

const MAX_USER_LENGTH = 253;

interface Marked {
  labels?: unknown;
  annotations?: unknown;
}

/** By the first of `keys` that is a label or an annotation of the object, or else of one of its pod templates. */
export function userOf(keys: readonly string[], marked: (Marked | undefined)[]): string | undefined {
  const userIn = (marks: unknown, key: string): string | false => {
    const value = isObject(marks) && marks[key];
    return typeof value === 'string' && oneLine(value.slice(0, MAX_USER_LENGTH));
  };
  for (const key of keys) {
    for (const one of marked) {
      const user = userIn(one?.labels, key) || userIn(one?.annotations, key);
      if (user) return shareText(user);
    }
  }
  return undefined;
}

const SUSPENSION_ANNOTATION = 'sluice.dev/suspension';
const markSchema = suspensionSchema.extend({ attempt: z.number().optional() });
const shareSuspension = interner<Suspension>();

/**
 * Records a suspension in an annotation, so that any replica can resume the same set of work later. `attempt` ties it
 * to one run of the job. With no suspension, the patch removes the annotation.
 */
export function suspensionPatch(suspension: Suspension | undefined, attempt?: number): object {
  return {
    annotations: { [SUSPENSION_ANNOTATION]: suspension ? JSON.stringify({ ...suspension, attempt }) : null },
  };
}

export function readSuspension({ annotations }: ObjectMeta, presentAttempt?: number): Suspension | undefined {
  const mark = annotations?.[SUSPENSION_ANNOTATION];
  if (!mark) return undefined;
  try {
    const { attempt, ...suspension } = markSchema.parse(JSON.parse(mark));
    return attempt === presentAttempt ? shareSuspension(suspension) : undefined;
  } catch {
    return undefined;
  }
}
