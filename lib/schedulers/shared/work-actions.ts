import type { Right } from '@/lib/kube/access';
import type { ReflectorStatus } from '@/lib/kube/reflector';
import type { Resource } from '@/lib/kube/types';
import type { WorkRecord } from '@/lib/model/records';
import type { Effect } from '@/lib/model/vocabulary';
import type { Refusal } from '../plan';

export function rightOn(
  { group, plural }: Pick<Resource, 'group' | 'plural'>,
  verb: string,
  namespace: string,
): Right {
  return { verb, group, resource: plural, namespace };
}

/** Neither scheduler checks that a class exists when a job is given one. */
export function unknownClass(
  kind: string,
  name: string,
  classes: ReadonlyMap<string, unknown>,
  { status }: ReflectorStatus,
): Refusal | undefined {
  return status === 'live' && !classes.has(name) ? { reason: `There is no ${kind} ${name}.` } : undefined;
}

/** Of a move or a new priority, neither of which starts or stops anything. */
export function effectOfReordering({ state }: WorkRecord): Effect {
  if (state === 'suspended') return 'frozen';
  return state === 'admitted' ? 'keepsRunning' : 'waits';
}
