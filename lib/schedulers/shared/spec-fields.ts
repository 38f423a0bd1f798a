// Reading and setting fields of a spec whose shape is not known for certain.

import { isObject } from '@/lib/kube/lenient';
import { asQuantity, parseQuantity } from '@/lib/model/common/quantity';
import type { Value } from '@/lib/model/quota/terms';

export type Fields = Record<string, unknown>;

export function fieldAt(root: unknown, path: readonly string[]): unknown {
  return path.reduce(
    (value, key) => (isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined),
    root,
  );
}

/** In place. `null` removes the field. */
export function setField(root: Fields, [key = '', ...rest]: readonly string[], value: unknown): void {
  if (rest.length > 0) {
    if (value !== null && !isObject(fieldAt(root, [key]))) root[key] = {};
    const inner = fieldAt(root, [key]);
    if (isObject(inner)) setField(inner, rest, value);
  } else if (value === null) delete root[key];
  else root[key] = value;
}

/** Leaves the spelling of a quantity that already has the value. */
export function setQuantity(root: Fields, path: readonly string[], value: Value): void {
  if ((parseQuantity(fieldAt(root, path)) ?? null) === value) return;
  setField(root, path, value === null ? null : asQuantity(Number(value)));
}
