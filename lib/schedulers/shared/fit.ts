// What both schedulers need to turn a manifest into a workload.

import type { ObjectMeta } from '@/lib/kube/types';
import type { Notice } from '@/lib/model/common/schemas';
import { compareNames, listed } from '@/lib/model/common/words';
import type { NewJob } from '../fit';
import { readTemplate } from './unqueued';

/** Of work that has not been submitted. It sorts after any real UID, so that such work loses a tie in rank. */
export const NEW_UID = 'new';

export function podPriorityClassOf({ priorityClass, sets }: NewJob): string | undefined {
  return (
    priorityClass ?? sets.map(({ template }) => readTemplate(template).spec.priorityClassName).find(Boolean)
  );
}

export function classMissing(kind: string, name: string, choices: string[]): Notice {
  const others = choices.length > 0 ? ` There is ${listed(choices.toSorted(compareNames), 5)}.` : '';
  return {
    code: 'priorityClassMissing',
    message: `It names the ${kind} ${name}, which does not exist.${others}`,
  };
}

export function classUnread(kind: string, name: string): Notice {
  return {
    code: 'priorityUnknown',
    message: `Sluice cannot read the ${kind} ${name}, and takes its priority for 0.`,
  };
}

/** Of an object that is created now. */
export function newMetadata({ namespace }: NewJob, now: number): ObjectMeta {
  const creationTimestamp = new Date(now).toISOString().replace(/\.\d+/, '');
  return { uid: NEW_UID, name: 'new', namespace, resourceVersion: '', creationTimestamp };
}
