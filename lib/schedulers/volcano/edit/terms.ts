// The values of a Queue, read from its spec and written to it.

import type { KubeObject } from '@/lib/kube/types';
import { parseAmounts } from '@/lib/model/common/quantity';
import type { Term } from '@/lib/model/quota/terms';
import { fieldAt, type Fields, setField, setQuantity } from '@/lib/schedulers/shared/spec-fields';
import { ROOT_QUEUE } from '../resources';

const FIGURE_PATHS: Record<string, string[]> = {
  capability: ['capability'],
  deserved: ['deserved'],
  guarantee: ['guarantee', 'resource'],
};

const DEFAULTS: Record<string, string | number> = {
  weight: 1,
  priority: 0,
  parent: ROOT_QUEUE,
  reclaimable: 'true',
};

export function termsOf({ spec, metadata }: KubeObject): Term[] {
  const figures = Object.entries(FIGURE_PATHS).flatMap(([field, path]) =>
    Object.entries(parseAmounts(fieldAt(spec, path))).map(([resource, value]) => ({
      field,
      resource,
      value,
    })),
  );
  const settings = Object.entries(DEFAULTS).map(([field, byDefault]) => {
    const value = fieldAt(spec, [field]) ?? '';
    return { field, value: typeof value === 'number' ? value : String(value) || byDefault };
  });
  return [...figures, ...settings.filter(({ field }) => field !== 'parent' || metadata.name !== ROOT_QUEUE)];
}

export function withTerms(object: KubeObject, terms: Term[]): KubeObject {
  const spec = structuredClone(object.spec ?? {}) as Fields;
  for (const { field, resource = '', value } of terms) {
    const path = FIGURE_PATHS[field];
    const wanted = value ?? DEFAULTS[field];
    if (path) setQuantity(spec, [...path, resource], value);
    else if ((fieldAt(spec, [field]) ?? DEFAULTS[field]) !== wanted) setField(spec, [field], wanted);
  }
  return { ...object, spec };
}
